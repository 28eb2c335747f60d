impact_add_part(Graph
  SOURCES
    ClassGraph.cpp
    Difference.cpp
    Distance.cpp
    Linking.cpp
    Pieces.cpp
    Program.cpp
    Reach.cpp
    Registrations.cpp
    Startup.cpp
  USES Index
  LINKS $<BUILD_INTERFACE:Boost::headers>)
