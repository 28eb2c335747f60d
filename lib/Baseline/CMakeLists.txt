impact_add_part(Baseline
  SOURCES
    Amendment.cpp
    BlockCarrier.cpp
    Carrying.cpp
    CoverageJoin.cpp
    Database.cpp
    Excerpt.cpp
    Format1.cpp
    MapUnion.cpp
    Merge.cpp
    Omissions.cpp
    Reader.cpp
    Soundness.cpp
    Succession.cpp
    Table.cpp
    TableFiller.cpp
    TestsByBlock.cpp
    Writer.cpp
  USES Coverage Graph
  LINKS ${SQLite3_LIBRARIES})
target_include_directories(ImpactBaseline SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
