impact_add_tests(Support SOURCES SupportTest.cpp)
