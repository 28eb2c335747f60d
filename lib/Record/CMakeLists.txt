impact_add_part(Record
  SOURCES
    Earlier.cpp
    Failures.cpp
    FileStates.cpp
    Freshness.cpp
    Recording.cpp
    Snapshot.cpp
  USES Diff Runner Select)
