add_library(ImpactSnippets STATIC Snippets.cpp)
target_include_directories(ImpactSnippets PUBLIC .)
target_link_libraries(ImpactSnippets PUBLIC ImpactIndex ImpactTesting)

impact_add_tests(Index
  SOURCES CacheTest.cpp ClassRefsTest.cpp DivergenceTest.cpp FingerprintTest.cpp
    FramesTest.cpp PositionsTest.cpp RareConstructsTest.cpp RegistrationsTest.cpp
    RewritesTest.cpp UnaffectedTest.cpp WitnessTest.cpp
  LINKS ImpactSnippets)
target_compile_definitions(IndexTests PRIVATE
  IMPACT_CATCH3_PREFIX="${IMPACT_CATCH3_PREFIX}")
