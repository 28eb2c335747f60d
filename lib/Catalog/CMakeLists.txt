impact_add_part(Catalog
  SOURCES Catalog.cpp Csv.cpp Match.cpp Numbers.cpp Totals.cpp
  USES Support)
