impact_add_tests(Model SOURCES ModelTest.cpp RefinedTest.cpp)
