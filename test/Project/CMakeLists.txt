impact_add_tests(Project
  SOURCES CompilationTest.cpp PrebuiltTest.cpp SettingsTest.cpp)
