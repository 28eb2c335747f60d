impact_add_part(Report
  SOURCES
    Audit.cpp Csv.cpp Dot.cpp Explanation.cpp JUnit.cpp Json.cpp Table.cpp
    Views.cpp
  USES Audit)
