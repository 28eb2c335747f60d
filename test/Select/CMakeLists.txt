impact_add_tests(Select SOURCES SelectionTest.cpp)
