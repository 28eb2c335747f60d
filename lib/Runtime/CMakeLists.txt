# This code runs inside the user's programs, whatever flags we are built with.
# The hook on dlopen() needs the optimiser's tail calls.
add_compile_options(-O2 -fvisibility=hidden -fno-lto -fno-sanitize=all
  -U_FORTIFY_SOURCE)
add_link_options(-fno-sanitize=all)
add_compile_definitions(_GNU_SOURCE)

add_library(ImpactCounters OBJECT Counters.c)
set(counters "${IMPACT_RESOURCE_DIR}/clang-impact-counters.o")
add_custom_command(OUTPUT "${counters}"
  COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_OBJECTS:ImpactCounters>"
    "${counters}"
  DEPENDS ImpactCounters "$<TARGET_OBJECTS:ImpactCounters>"
  VERBATIM)

add_library(ImpactTracer MODULE
  ChannelHooks.c Control.c FileHooks.c ForkServer.c ProcessHooks.c Tracer.c)
target_link_options(ImpactTracer PRIVATE LINKER:-z,now)
set_target_properties(ImpactTracer PROPERTIES
  OUTPUT_NAME clang-impact-tracer
  LIBRARY_OUTPUT_DIRECTORY "$<1:${IMPACT_RESOURCE_DIR}>")

add_executable(ImpactSupervisor Control.c Supervisor.c)
set_target_properties(ImpactSupervisor PROPERTIES
  OUTPUT_NAME clang-impact-supervisor
  RUNTIME_OUTPUT_DIRECTORY "$<1:${IMPACT_RESOURCE_DIR}>")

add_custom_target(ImpactRuntime ALL DEPENDS "${counters}")
add_dependencies(ImpactRuntime ImpactTracer ImpactSupervisor)
install(TARGETS ImpactTracer ImpactSupervisor DESTINATION lib/clang-impact)
install(FILES "${counters}" DESTINATION lib/clang-impact)
