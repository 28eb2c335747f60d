impact_add_part(Coverage
  SOURCES Binary.cpp BrokenMappings.cpp Collector.cpp Counters.cpp FunctionTable.cpp Import.cpp
    Json.cpp Lcov.cpp Lines.cpp Profile.cpp Segments.cpp
  USES Support)
