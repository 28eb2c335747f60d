impact_add_part(Rank
  SOURCES
    Budget.cpp
    LineSets.cpp
    Neighbourhood.cpp
    Places.cpp
    Ranking.cpp
  USES Catalog Model Review)
