impact_add_part(Runner
  SOURCES
    Adapter.cpp BoostTest.cpp Catch2.cpp CTest.cpp CTestFilter.cpp Discovery.cpp
    Doctest.cpp Entry.cpp Footprint.cpp GoogleTest.cpp Instrumentation.cpp
    JointRuns.cpp Journal.cpp Launcher.cpp Process.cpp RetryPolicy.cpp Rules.cpp
    Scheduler.cpp Shards.cpp Suite.cpp Worker.cpp
  USES Support Coverage)
# For Protocol.h.
target_include_directories(ImpactRunner PRIVATE ../Runtime)
add_dependencies(ImpactRunner ImpactRuntime)
