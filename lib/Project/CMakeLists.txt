impact_add_part(Project
  SOURCES
    Annexes.cpp
    CMake.cpp Compilation.cpp Compiler.cpp Configure.cpp Flags.cpp Globs.cpp
    Inputs.cpp LinkLine.cpp Modules.cpp Scope.cpp Settings.cpp Text.cpp
    Update.cpp YAML.cpp
    ELF.cpp Prebuilt.cpp RunPath.cpp Shapes.cpp
  USES Support
  LINKS "${IMPACT_CLANG_LIBRARY}")
set_property(SOURCE Configure.cpp PROPERTY COMPILE_DEFINITIONS
  IMPACT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

# The module is built in, so that a user's build folder does not depend on where
# clang-impact is installed.
set(module "${PROJECT_SOURCE_DIR}/cmake/InstrumentProject.cmake")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${module}")
file(READ "${module}" text)
file(CONFIGURE OUTPUT InstrumentProject.inc
  CONTENT "R\"cmake(@text@)cmake\"\n" @ONLY)
target_include_directories(ImpactProject PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
