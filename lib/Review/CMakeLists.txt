impact_add_part(Review
  SOURCES
    ChangedLines.cpp
    Gaps.cpp
    PlacedChange.cpp
  USES Diff Select)
