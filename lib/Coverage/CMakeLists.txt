impact_add_part(Coverage
  SOURCES Binary.cpp Counters.cpp FunctionTable.cpp Lines.cpp Segments.cpp
  USES Support)
