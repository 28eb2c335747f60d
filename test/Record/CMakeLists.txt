impact_add_tests(Record SOURCES FailuresTest.cpp)
