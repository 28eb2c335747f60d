set(IMPACT_CATCH3_PREFIX "" CACHE PATH
  "Where Catch2 3 is installed, for the tests that need it")

set(inputs "${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
set(programs "${CMAKE_CURRENT_BINARY_DIR}/programs")
file(MAKE_DIRECTORY "${programs}")

impact_add_tests(Runner
  SOURCES
    CTestTest.cpp FrameworkTest.cpp Harness.cpp JournalTest.cpp
    RecordingTest.cpp)
target_compile_definitions(RunnerTests PRIVATE
  IMPACT_PROGRAMS="${programs}" IMPACT_RESOURCE_DIR="${IMPACT_RESOURCE_DIR}")

# A program without instrumentation, as in a user's ordinary build.
function(add_plain_program name source)
  add_executable(RunnerInput${name} "Inputs/${source}")
  target_compile_options(RunnerInput${name} PRIVATE -O0 -w)
  target_link_libraries(RunnerInput${name} PRIVATE ${ARGN})
  set_target_properties(RunnerInput${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "$<1:${programs}>")
  add_dependencies(RunnerTests RunnerInput${name})
endfunction()

add_plain_program(GoogleTest ScriptedGoogleTest.cpp GTest::gtest)
add_plain_program(Uncovered Covered.cpp GTest::gtest_main)

# The tests of a framework that is not installed report themselves skipped.
find_path(IMPACT_CATCH2_INCLUDE catch2/catch.hpp)
if(IMPACT_CATCH2_INCLUDE)
  add_plain_program(Catch2 ScriptedCatch.cpp)
  target_include_directories(RunnerInputCatch2 SYSTEM PRIVATE
    "${IMPACT_CATCH2_INCLUDE}")
endif()
find_package(Catch2 3 QUIET CONFIG HINTS "${IMPACT_CATCH3_PREFIX}")
if(Catch2_FOUND)
  add_plain_program(Catch3 ScriptedCatch.cpp Catch2::Catch2WithMain)
  target_compile_definitions(RunnerInputCatch3 PRIVATE CATCH_THIRD)
  # A prebuilt Catch2 may bring a newer libstdc++ than the linker sees.
  target_link_options(RunnerInputCatch3 PRIVATE LINKER:--allow-shlib-undefined)
endif()
find_package(doctest QUIET CONFIG)
if(doctest_FOUND)
  add_plain_program(Doctest ScriptedDoctest.cpp doctest::doctest)
endif()
find_package(Boost QUIET CONFIG COMPONENTS unit_test_framework)
if(TARGET Boost::unit_test_framework)
  add_plain_program(BoostTest ScriptedBoostTest.cpp Boost::unit_test_framework)
endif()

# Our own compiler need not be Clang, so these are custom commands.
function(add_instrumented name compiler source)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "FLAGS;DEPENDS")
  set(runtime forkserver.o wrappers.o counters.o)
  list(TRANSFORM runtime PREPEND "${IMPACT_RESOURCE_DIR}/clang-impact-")
  set(wraps __libc_start_main getenv secure_getenv setlocale _Fork)
  list(TRANSFORM wraps PREPEND -Wl,--wrap=)
  add_custom_command(OUTPUT "${programs}/${name}"
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/${compiler}" -fprofile-instr-generate
      -fcoverage-mapping -mllvm -runtime-counter-relocation ${runtime} ${wraps}
      "${inputs}/${source}" ${arg_FLAGS} -o "${programs}/${name}"
    DEPENDS "${inputs}/${source}" ImpactRuntime ${runtime} ${arg_DEPENDS}
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(RunnerTests PRIVATE "${programs}/${name}")
endfunction()

add_instrumented(libshared.so clang Library.c
  FLAGS -shared -fPIC -DMARK=inLibrary)
add_instrumented(plugin.so clang Library.c FLAGS -shared -fPIC -DMARK=inPlugin)
add_instrumented(Actor clang Actor.c
  FLAGS "-L${programs}" -lshared "-Wl,--enable-new-dtags,-rpath,${programs}"
  DEPENDS "${programs}/libshared.so")
add_instrumented(Covered clang++ Covered.cpp
  FLAGS -std=c++17 -pthread
    "-I$<JOIN:$<TARGET_PROPERTY:GTest::gtest,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
    "$<TARGET_FILE:GTest::gtest_main>" "$<TARGET_FILE:GTest::gtest>")

# This puts their sources into the compilation database, for clang-tidy.
add_library(RunnerInputsInC OBJECT EXCLUDE_FROM_ALL
  Inputs/Actor.c Inputs/Library.c)
target_compile_definitions(RunnerInputsInC PRIVATE MARK=inLibrary)
