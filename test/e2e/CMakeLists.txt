find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

include(scenarios.cmake)

add_library(Saboteur MODULE Saboteur.c)
target_compile_definitions(Saboteur PRIVATE _GNU_SOURCE)
add_executable(NoSeccomp NoSeccomp.c)
add_executable(Forger Forger.cpp)
target_link_libraries(Forger PRIVATE ImpactBaseline)
add_executable(Pricer Pricer.cpp)
target_link_libraries(Pricer PRIVATE ImpactBaseline)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  test_*.py)
list(REMOVE_ITEM scripts test_scenarios.py)
set(environment
  # Python would set a locale, which ccache takes for a part of the command.
  PYTHONCOERCECLOCALE=0
  "CLANG_IMPACT=$<TARGET_FILE:clang-impact>"
  "IMPACT_LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR}")
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "^test_(.*)\\.py$" "e2e.\\1" name "${script}")
  add_test(NAME ${name}
    COMMAND Python3::Interpreter -B -m unittest "${script}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
