impact_add_tests(Project
  SOURCES BuildTest.cpp CompilationTest.cpp SettingsTest.cpp)
