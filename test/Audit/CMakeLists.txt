impact_add_tests(Audit SOURCES ScoresTest.cpp)
