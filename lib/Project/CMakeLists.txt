impact_add_part(Project
  SOURCES
    Annexes.cpp Compilation.cpp Compiler.cpp ELF.cpp Flags.cpp Globs.cpp
    LinkLine.cpp Prebuilt.cpp RunPath.cpp Scope.cpp Settings.cpp Shapes.cpp
    Text.cpp YAML.cpp
  USES Support
  LINKS "${IMPACT_CLANG_LIBRARY}")
