impact_add_tests(Coverage SOURCES CountersTest.cpp ImportTest.cpp Sample.cpp)
