add_library(ImpactFuzz STATIC BaselineTarget.cpp Targets.cpp LibFuzzer.cpp)
target_link_libraries(ImpactFuzz PUBLIC
  ImpactBaseline ImpactCatalog ImpactDiff ImpactTesting SQLite::SQLite3)
impact_add_tests(Fuzz SOURCES FuzzTest.cpp)

# utils/fuzz builds it, in a folder of its own.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(Fuzzer LibFuzzer.cpp)
  target_link_libraries(Fuzzer PRIVATE ImpactFuzz -fsanitize=fuzzer)
endif()
