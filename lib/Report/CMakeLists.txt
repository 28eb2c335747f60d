impact_add_part(Report
  SOURCES
    Annotations.cpp Audit.cpp Csv.cpp Dot.cpp Explanation.cpp JUnit.cpp Json.cpp
    Markdown.cpp Table.cpp Views.cpp
  USES Audit Findings)
