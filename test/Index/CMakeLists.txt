add_library(ImpactSnippets STATIC Snippets.cpp)
target_include_directories(ImpactSnippets PUBLIC .)
target_link_libraries(ImpactSnippets PUBLIC ImpactIndex ImpactTesting)

impact_add_tests(Index
  SOURCES CacheTest.cpp ClassRefsTest.cpp FingerprintTest.cpp RewritesTest.cpp
  LINKS ImpactSnippets)
