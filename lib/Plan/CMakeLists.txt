impact_add_part(Plan
  SOURCES
    Budget.cpp ChangedLines.cpp Gaps.cpp Neighbourhood.cpp PlacedChange.cpp
    Places.cpp Ranking.cpp Reason.cpp Ruler.cpp Selection.cpp Tracer.cpp
  USES Baseline Catalog Diff Graph Model)
