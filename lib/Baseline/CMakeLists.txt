impact_add_part(Baseline
  SOURCES Carry.cpp Counting.cpp Database.cpp Store.cpp
  USES Coverage Graph
  LINKS SQLite::SQLite3)
