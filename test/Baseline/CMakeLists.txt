impact_add_tests(Baseline SOURCES BaselineTest.cpp LINKS SQLite::SQLite3)
