impact_add_part(Rank
  SOURCES
    Admission.cpp
    Budget.cpp
    LineSets.cpp
    Neighbourhood.cpp
    Places.cpp
    Ranking.cpp
  USES Catalog Model Review)
