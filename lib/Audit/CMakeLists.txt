impact_add_part(Audit
  SOURCES
    Audit.cpp
    FaultRunner.cpp
    Faults.cpp
    Patches.cpp
    ProjectCopy.cpp
    Scores.cpp
  USES Rank Record)
