impact_add_part(Diff
  SOURCES
    Compare.cpp Fit.cpp Git.cpp Lines.cpp Names.cpp Patch.cpp Tracking.cpp
    Undo.cpp
  USES Support
  LINKS ${Git2_LINK_LIBRARIES})
target_include_directories(ImpactDiff SYSTEM PRIVATE ${Git2_INCLUDE_DIRS})
