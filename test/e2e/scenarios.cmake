# The scenarios of one framework share an entry, and so compile its main once.
# The plain ones are divided by their first letter.
function(impact_add_scenarios name pattern)
  add_test(NAME e2e.scenarios.${name}
    COMMAND Python3::Interpreter -B -m unittest test_scenarios.py
      -k "*.test_${pattern}*"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_property(TEST e2e.scenarios.${name} PROPERTY ENVIRONMENT
    "CLANG_IMPACT=$<TARGET_FILE:clang-impact>"
    "IMPACT_LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR}")
endfunction()

impact_add_scenarios(gtest gtest_)
impact_add_scenarios(catch2 catch2_)
impact_add_scenarios(doctest doctest_)
impact_add_scenarios(a-f "plain_[a-f]")
impact_add_scenarios(g-z "plain_[!a-f]")
