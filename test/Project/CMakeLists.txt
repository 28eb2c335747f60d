impact_add_tests(Project
  SOURCES CompilationTest.cpp SettingsTest.cpp)
