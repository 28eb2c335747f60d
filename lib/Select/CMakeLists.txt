impact_add_part(Select
  SOURCES
    Cause.cpp
    CodeComparison.cpp
    CodeDependents.cpp
    CodeDetectors.cpp
    Dependents.cpp
    Detectors.cpp
    FileDetectors.cpp
    Reason.cpp
    RegisteredTests.cpp
    SameProject.cpp
    Selection.cpp
    StartWitnesses.cpp
    TestDetectors.cpp
    TestList.cpp
    WorkTree.cpp
  USES Baseline)
