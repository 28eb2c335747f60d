impact_add_part(Record
  SOURCES
    BuildWatch.cpp
    Earlier.cpp
    Failures.cpp
    FileStates.cpp
    Freshness.cpp
    Leftovers.cpp
    Recording.cpp
    Snapshot.cpp
    TestedBuild.cpp
    TestInputs.cpp
  USES Build Select)
