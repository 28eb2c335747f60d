impact_add_part(Graph
  SOURCES
    Bindings.cpp
    ClassGraph.cpp
    Comparison.cpp
    Difference.cpp
    Distance.cpp
    Frames.cpp
    Linking.cpp
    Modules.cpp
    Pieces.cpp
    Program.cpp
    Reach.cpp
    Registrations.cpp
    Residue.cpp
    SharedState.cpp
    Slots.cpp
    Startup.cpp
    Units.cpp
  USES Index
  LINKS $<BUILD_INTERFACE:Boost::headers>)
