# Compiler settings, and the functions that declare a part and its tests.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 takes longer to compile and gains nothing here.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# The build folder has the layout of an installation, so that the command finds
# its files by one relative path in both.
set(IMPACT_BINARY_DIR "${PROJECT_BINARY_DIR}/bin")
set(IMPACT_RESOURCE_DIR "${PROJECT_BINARY_DIR}/lib/clang-impact")

add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -Wno-missing-field-initializers)
# std::stable_sort of libstdc++ 12 calls a function that the same library
# deprecates, and Clang reports that.
add_compile_options(-Wno-deprecated-declarations)
if(IMPACT_WERROR)
  add_compile_options(-Werror)
endif()

# impact_add_part(NAME SOURCES file... [USES part...] [LINKS library...])
#
# A part is a static library. It sees the headers of the parts that it uses and
# of no others, which keeps the dependencies pointing one way.
function(impact_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LINKS")
  set(view "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${view}/clang-impact")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include/clang-impact/${name}"
    "${view}/clang-impact/${name}" SYMBOLIC)

  list(TRANSFORM arg_USES PREPEND Impact)
  add_library(Impact${name} STATIC ${arg_SOURCES})
  target_include_directories(Impact${name} PUBLIC "$<BUILD_INTERFACE:${view}>")
  target_link_libraries(Impact${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
  target_compile_features(Impact${name} INTERFACE cxx_std_20)
  set_target_properties(Impact${name} PROPERTIES EXPORT_NAME ${name})
  # Every part is installed, because ClangImpact::Driver links them all.
  install(TARGETS Impact${name} EXPORT ClangImpact
    DESTINATION lib/clang-impact INCLUDES DESTINATION include)
endfunction()

# impact_add_tests(PART SOURCES file... [LINKS library...])
#
# One GoogleTest executable, <PART>Tests, and one CTest entry for it.
function(impact_add_tests part)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${part}Tests ${arg_SOURCES})
  target_link_libraries(${part}Tests PRIVATE
    Impact${part} ImpactTesting GTest::gmock_main ${arg_LINKS})
  # Optimising test code only lengthens the build.
  target_compile_options(${part}Tests PRIVATE -O0)
  add_test(NAME ${part} COMMAND ${part}Tests)
endfunction()
