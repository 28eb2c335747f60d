impact_add_part(Runner
  SOURCES
    Access.cpp Adapter.cpp BoostTest.cpp Catch2.cpp CTest.cpp CTestFilter.cpp
    CTestOptions.cpp CTestScripts.cpp CTestView.cpp Discovery.cpp Doctest.cpp
    Entry.cpp FileCalls.cpp
    Footprint.cpp GoogleTest.cpp Harness.cpp Instrumentation.cpp JointRuns.cpp
    Journal.cpp Launcher.cpp Lit.cpp Narrowing.cpp Ordering.cpp Process.cpp
    Python.cpp RetryPolicy.cpp Rules.cpp Scheduler.cpp Shards.cpp SharedLog.cpp
    Sockets.cpp Suite.cpp SystemCalls.cpp Tracer.cpp Tracing.cpp Worker.cpp
  USES Support Coverage Project)
# For Protocol.h.
target_include_directories(ImpactRunner PRIVATE ../Runtime)
add_dependencies(ImpactRunner ImpactRuntime)
