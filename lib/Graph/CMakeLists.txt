impact_add_part(Graph
  SOURCES
    Bindings.cpp
    ClassGraph.cpp
    Comparison.cpp
    Difference.cpp
    Distance.cpp
    Frames.cpp
    LinkDoubts.cpp
    LinkFlags.cpp
    Linking.cpp
    Loading.cpp
    ModuleNames.cpp
    Modules.cpp
    Pieces.cpp
    Prebuilt.cpp
    Program.cpp
    Reach.cpp
    Registrations.cpp
    Residue.cpp
    SharedState.cpp
    Slots.cpp
    Startup.cpp
    Units.cpp
    UnitSummaries.cpp
    UnprovenStarts.cpp
  USES Index
  LINKS $<BUILD_INTERFACE:Boost::headers>)
