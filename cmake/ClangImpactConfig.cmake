# find_package(ClangImpact); docs/cmake.md describes what it gives.

include("${CMAKE_CURRENT_LIST_DIR}/ClangImpactTargets.cmake")
get_filename_component(ClangImpact_RESOURCE_DIR
  "${CMAKE_CURRENT_LIST_DIR}/../../clang-impact" ABSOLUTE)

# clang_impact_add_targets([PREFIX name] [BUILD_DIR dir] [BASELINE file]
#                          [CMAKE_ARGS argument...])
function(clang_impact_add_targets)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "PREFIX;BUILD_DIR;BASELINE"
    CMAKE_ARGS)
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "clang_impact_add_targets takes PREFIX, BUILD_DIR, "
      "BASELINE and CMAKE_ARGS, and not: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_PREFIX)
    set(arg_PREFIX impact)
  endif()
  if(NOT arg_BUILD_DIR)
    set(arg_BUILD_DIR "${arg_PREFIX}-build")
  endif()
  set(options -p "${arg_BUILD_DIR}" --source-root "${CMAKE_SOURCE_DIR}")
  if(arg_BASELINE)
    list(APPEND options --baseline "${arg_BASELINE}")
  endif()

  # The instrumented folder has to find the same packages, this one included.
  set(arguments "-DClangImpact_DIR=${ClangImpact_DIR}")
  foreach(name BUILD_TYPE PREFIX_PATH TOOLCHAIN_FILE)
    if(CMAKE_${name})
      string(REPLACE ";" "$<SEMICOLON>" value "${CMAKE_${name}}")
      list(APPEND arguments "-DCMAKE_${name}=${value}")
    endif()
  endforeach()

  foreach(command record rank run)
    add_custom_target(${arg_PREFIX}-${command}
      COMMAND ClangImpact::clang-impact ${command} ${options}
        -- ${arguments} ${arg_CMAKE_ARGS}
      WORKING_DIRECTORY "${CMAKE_BINARY_DIR}"
      USES_TERMINAL VERBATIM)
  endforeach()
endfunction()
