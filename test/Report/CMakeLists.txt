impact_add_tests(Report SOURCES ReportTest.cpp)
