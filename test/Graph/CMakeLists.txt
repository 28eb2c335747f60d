add_library(ImpactOracle STATIC History.cpp IR.cpp Oracle.cpp)
target_link_libraries(ImpactOracle PUBLIC ImpactBuild ImpactGraph ImpactTesting
  clang-cpp)

# `utils/benchmark ir` runs it.
add_executable(IRHistory HistoryMain.cpp)
target_link_libraries(IRHistory PRIVATE ImpactOracle)

impact_add_tests(Graph
  SOURCES ClassGraphTest.cpp HistoryTest.cpp Mutator.cpp OracleTest.cpp
    SlotsTest.cpp SharedStateTest.cpp LinkTest.cpp
  LINKS ImpactOracle ImpactSnippets)
target_compile_definitions(GraphTests PRIVATE
  IMPACT_GRAPH_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
