impact_add_part(Review
  SOURCES
    Alignment.cpp
    Arms.cpp
    ChangedLines.cpp
    DeclarationLines.cpp
    FunctionLines.cpp
    Gaps.cpp
    Judge.cpp
    LineVerdict.cpp
    NestedBuilds.cpp
    NewPaths.cpp
    PieceMap.cpp
    PlacedChange.cpp
    VersionPair.cpp
  USES Diff Select)
