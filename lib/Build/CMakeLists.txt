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
    Configuring.cpp
    Consultation.cpp
    Generators.cpp
    Goals.cpp
    Ledger.cpp
    Makefiles.cpp
    Meson.cpp
    MesonConfigure.cpp
    MesonTargets.cpp
    MesonTests.cpp
    Ninja.cpp
    NinjaManifest.cpp
    NinjaRules.cpp
    Products.cpp
    Recipes.cpp
    StepRecorder.cpp
    Surroundings.cpp
    TargetGraph.cpp
    Tree.cpp
    Update.cpp
  USES Diff Project Runner)
target_compile_definitions(ImpactBuild PRIVATE
  IMPACT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

# These are built in, so that a user's build folder does not depend on where
# clang-impact is installed.
foreach(script "${PROJECT_SOURCE_DIR}/cmake/InstrumentProject.cmake"
    "${CMAKE_CURRENT_SOURCE_DIR}/meson_tests.py")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")
  file(READ "${script}" text)
  cmake_path(GET script STEM name)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"script(@text@)script\"\n" @ONLY)
endforeach()
target_include_directories(ImpactBuild PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
