impact_add_tests(Plan SOURCES SelectionTest.cpp)
