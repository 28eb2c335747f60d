impact_add_part(Build
  SOURCES
    BuildSystem.cpp
    CMake.cpp
    CMakeArguments.cpp
    CMakeConfigure.cpp
    CMakeFolder.cpp
    CMakeModules.cpp
    CMakeTargets.cpp
    CMakeUpdate.cpp
    Commands.cpp
    Consultation.cpp
    Generators.cpp
    Ledger.cpp
    Makefiles.cpp
    Ninja.cpp
    NinjaRules.cpp
    Recipes.cpp
    StepRecorder.cpp
    Surroundings.cpp
    TargetGraph.cpp
    Tree.cpp
    Update.cpp
  USES Diff Project Runner)
set_property(SOURCE CMakeArguments.cpp PROPERTY COMPILE_DEFINITIONS
  IMPACT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

# The module is built in, so that a user's build folder does not depend on where
# clang-impact is installed.
set(module "${PROJECT_SOURCE_DIR}/cmake/InstrumentProject.cmake")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${module}")
file(READ "${module}" text)
file(CONFIGURE OUTPUT InstrumentProject.inc
  CONTENT "R\"cmake(@text@)cmake\"\n" @ONLY)
target_include_directories(ImpactBuild PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
