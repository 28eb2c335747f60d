impact_add_part(Project
  SOURCES Compilation.cpp Compiler.cpp Flags.cpp Text.cpp
  USES Support
  LINKS clang-cpp)
