function(impact_add_scenario_entry name flags)
  add_test(NAME e2e.scenarios.${name}
    COMMAND Python3::Interpreter -B -m unittest ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_property(TEST e2e.scenarios.${name} PROPERTY ENVIRONMENT
    "CLANG_IMPACT=$<TARGET_FILE:clang-impact>"
    "IMPACT_LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR}"
    "SCENARIO_FLAGS=${flags}")
endfunction()

# The scenarios of one framework share an entry, and so compile its main once.
# The plain ones are divided by their first letter.
function(impact_add_scenarios name pattern)
  impact_add_scenario_entry(${name} "" test_scenarios.py -k "*.test_${pattern}*")
endfunction()

impact_add_scenarios(gtest gtest_)
impact_add_scenarios(catch2 catch2_)
impact_add_scenarios(doctest doctest_)
impact_add_scenarios(a-f "plain_[a-f]")
impact_add_scenarios(g-z "plain_[!a-f]")

# Some scenarios again under other flags.
function(impact_add_variant name flags)
  list(TRANSFORM ARGN PREPEND test_scenarios.Scenarios.test_)
  impact_add_scenario_entry(${name} ${flags} ${ARGN})
endfunction()

# The optimiser inlines, merges and drops code, and may keep counters in
# registers.
impact_add_variant(O2 -O2
  plain_frame-grows-by-inlined-callee plain_lambda-never-called
  plain_line-after-longjmp plain_line-copy-elision-lost plain_line-fallthrough
  plain_link-dropped-code-comes-back plain_link-inline-clash
  plain_record-killed-child plain_start-table-from-function)

# A sanitizer takes over forks, signals, loading, start-up and exit, as our
# runtime does.
set(processes
  gtest_record-death-test plain_link-plugin-appears plain_record-child-program
  plain_record-empty-environment plain_record-fork-parent
  plain_record-killed-child plain_link-static-to-shared
  plain_start-constructor-attribute plain_start-thread-local)
impact_add_variant(asan -fsanitize=address ${processes}
  plain_link-operator-new-replaced)
impact_add_variant(tsan -fsanitize=thread ${processes}
  plain_floor-openmp-combiner)
