impact_add_part(Baseline
  SOURCES
    BlockCarrier.cpp
    Carrying.cpp
    CoverageJoin.cpp
    Database.cpp
    Excerpt.cpp
    Format1.cpp
    Merge.cpp
    Reader.cpp
    Soundness.cpp
    Table.cpp
    TestsByBlock.cpp
    Writer.cpp
  USES Coverage Graph
  LINKS ${SQLite3_LIBRARIES})
target_include_directories(ImpactBaseline SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
