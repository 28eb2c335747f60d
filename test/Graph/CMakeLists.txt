impact_add_tests(Graph
  SOURCES ClassGraphTest.cpp IR.cpp Mutator.cpp OracleTest.cpp SlotsTest.cpp
    SharedStateTest.cpp LinkTest.cpp
  LINKS ImpactSnippets clang-cpp)
target_compile_definitions(GraphTests PRIVATE
  IMPACT_GRAPH_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
