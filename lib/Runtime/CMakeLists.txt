# This code runs inside the user's programs, whatever flags we are built with.
add_compile_options(-O2 -fvisibility=hidden -fno-lto -fno-sanitize=all
  -U_FORTIFY_SOURCE)
add_link_options(-fno-sanitize=all)
add_compile_definitions(_GNU_SOURCE)

set(objects "")
foreach(name Counters ForkServer Wrappers)
  add_library(Impact${name} OBJECT ${name}.c)
  string(TOLOWER "clang-impact-${name}.o" file)
  add_custom_command(OUTPUT "${IMPACT_RESOURCE_DIR}/${file}"
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_OBJECTS:Impact${name}>"
      "${IMPACT_RESOURCE_DIR}/${file}"
    DEPENDS Impact${name} "$<TARGET_OBJECTS:Impact${name}>"
    VERBATIM)
  list(APPEND objects "${IMPACT_RESOURCE_DIR}/${file}")
endforeach()

foreach(name cases pytest unittest)
  set(file "python/clang_impact_${name}.py")
  configure_file("${file}" "${IMPACT_RESOURCE_DIR}/${file}" COPYONLY)
  install(FILES "${file}" DESTINATION lib/clang-impact/python)
endforeach()

add_executable(ImpactSupervisor Supervisor.c)
set_target_properties(ImpactSupervisor PROPERTIES
  OUTPUT_NAME clang-impact-supervisor
  RUNTIME_OUTPUT_DIRECTORY "$<1:${IMPACT_RESOURCE_DIR}>")

add_custom_target(ImpactRuntime ALL DEPENDS ${objects})
add_dependencies(ImpactRuntime ImpactSupervisor)
install(TARGETS ImpactSupervisor DESTINATION lib/clang-impact)
install(FILES ${objects} DESTINATION lib/clang-impact)
