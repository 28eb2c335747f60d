impact_add_tests(Diff SOURCES CompareTest.cpp ReadDiffTest.cpp)
