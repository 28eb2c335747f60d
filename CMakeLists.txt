cmake_minimum_required(VERSION 3.22)
project(ClangImpact VERSION 0.2.0 LANGUAGES C CXX)

option(IMPACT_BUILD_TESTS "Build clang-impact's tests" ON)
option(IMPACT_WERROR "Treat compiler warnings as errors" OFF)
set(IMPACT_LLVM_VERSION 19 CACHE STRING "Major version of LLVM and Clang to use")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(ImpactDependencies)
include(ImpactTargets)

add_subdirectory(lib)
add_subdirectory(tools)
include(ImpactPackage)
if(IMPACT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
