impact_add_part(Record
  SOURCES
    Backlog.cpp
    BuildWatch.cpp
    Checks.cpp
    Earlier.cpp
    Failures.cpp
    FileStates.cpp
    Freshness.cpp
    Leftovers.cpp
    Needs.cpp
    Outline.cpp
    ParseScales.cpp
    Recording.cpp
    Snapshot.cpp
    TestedBuild.cpp
    TestInputs.cpp
  USES Build Select)
