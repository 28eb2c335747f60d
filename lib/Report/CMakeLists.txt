impact_add_part(Report
  SOURCES Csv.cpp Dot.cpp Explanation.cpp JUnit.cpp Json.cpp Table.cpp Views.cpp
  USES Plan)
