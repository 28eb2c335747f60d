impact_add_part(Index
  SOURCES
    Archive.cpp
    Assembly.cpp
    Attributes.cpp
    ClassRefs.cpp
    Conditions.cpp
    Constants.cpp
    Consumer.cpp
    Expressions.cpp
    FileCache.cpp
    Frames.cpp
    Frameworks.cpp
    InCompiler.cpp
    Index.cpp
    Keys.cpp
    Libraries.cpp
    Mentions.cpp
    Names.cpp
    OpenMP.cpp
    Parse.cpp
    Positions.cpp
    Registrations.cpp
    Reporting.cpp
    Rewrites.cpp
    SkippedText.cpp
    Slots.cpp
    Startup.cpp
    StateEffects.cpp
    StateLibraries.cpp
    Statements.cpp
    SymbolTable.cpp
    Tokens.cpp
    Volatile.cpp
  USES Project
  LINKS "${IMPACT_CLANG_LIBRARY}")
target_compile_definitions(ImpactIndex PRIVATE
  IMPACT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
