impact_add_tests(Build SOURCES BuildTest.cpp TreeTest.cpp)
target_compile_definitions(BuildTests PRIVATE
  IMPACT_RESOURCE_DIR="${IMPACT_RESOURCE_DIR}")
