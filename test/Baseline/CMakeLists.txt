impact_add_tests(Baseline SOURCES BaselineTest.cpp CarryingTest.cpp StoreTest.cpp
  LINKS SQLite::SQLite3)
