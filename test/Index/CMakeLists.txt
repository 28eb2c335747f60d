impact_add_tests(Index
  SOURCES CacheTest.cpp ClassRefsTest.cpp FingerprintTest.cpp Snippets.cpp)
