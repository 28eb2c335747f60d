impact_add_part(Findings SOURCES Evidence.cpp Findings.cpp Placement.cpp
  USES Graph)
