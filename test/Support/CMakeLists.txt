impact_add_tests(Support SOURCES ObserverTest.cpp SupportTest.cpp)
