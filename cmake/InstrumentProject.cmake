# Instruments a project without an edit to it. `clang-impact record` copies this
# file into the build folder, after lines that set the CLANG_IMPACT_ variables
# that it reads, and has CMake include the copy at each project() call.

# Reading them keeps CMake from warning about a language that goes unused.
set(clang_impact_unused "${CMAKE_C_COMPILER}${CMAKE_CXX_COMPILER}")

if(COMMAND clang_impact_finish)
  return()
endif()
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "clang-impact needs CMake 3.20 or newer.")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

option(CLANG_IMPACT_PLUGIN "Index each unit while it is compiled" ON)

function(clang_impact_check_tools)
  foreach(language C CXX)
    set(id "${CMAKE_${language}_COMPILER_ID}")
    string(REGEX MATCH "^[0-9]+" version "${CMAKE_${language}_COMPILER_VERSION}")
    if(id MATCHES "Clang" AND (version LESS CLANG_IMPACT_OLDEST OR
        version GREATER CLANG_IMPACT_NEWEST))
      message(FATAL_ERROR "clang-impact can read the coverage of Clang "
        "${CLANG_IMPACT_OLDEST} to ${CLANG_IMPACT_NEWEST}, but "
        "${CMAKE_${language}_COMPILER} is Clang ${version}. Name another with "
        "-DCMAKE_${language}_COMPILER.")
    elseif(NOT CMAKE_${language}_COMPILER_LOADED OR id MATCHES "Clang")
      continue()
    endif()
    set(problem "clang-impact records with Clang, but the compiler is "
      "${CMAKE_${language}_COMPILER}, which is ${id}. ")
    if(CMAKE_TOOLCHAIN_FILE)
      message(FATAL_ERROR ${problem} "Give this build folder a toolchain file "
        "that names Clang or no compiler, in place of ${CMAKE_TOOLCHAIN_FILE}. "
        "With Conan, install with a Clang profile into another output folder.")
    endif()
    message(FATAL_ERROR ${problem} "Have the project leave "
      "CMAKE_${language}_COMPILER alone when it is set already.")
  endforeach()
endfunction()

# A baseline is of one configuration. Of several, it becomes the default one.
macro(clang_impact_choose_configuration)
  set(CLANG_IMPACT_CONFIG "${CMAKE_BUILD_TYPE}")
  get_property(clang_impact_multiple GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(clang_impact_multiple)
    set(clang_impact_choices ${CMAKE_BUILD_TYPE} ${CMAKE_DEFAULT_BUILD_TYPE}
      ${CMAKE_DEFAULT_CONFIGS} ${CMAKE_CONFIGURATION_TYPES})
    list(REMOVE_ITEM clang_impact_choices all)
    list(GET clang_impact_choices 0 CMAKE_DEFAULT_BUILD_TYPE)
    set(CLANG_IMPACT_CONFIG "${CMAKE_DEFAULT_BUILD_TYPE}")
    set(CMAKE_DEFAULT_CONFIGS "")
  endif()
endmacro()

# Sets `plugin` to the option for the compilers that load it without a word.
function(clang_impact_find_plugin)
  set(option "-fplugin=${CLANG_IMPACT_PLUGIN_FILE}")
  set(languages "")
  foreach(language C CXX)
    if(CLANG_IMPACT_PLUGIN AND CLANG_IMPACT_PLUGIN_FILE AND
        CMAKE_${language}_COMPILER_LOADED)
      execute_process(COMMAND "${CMAKE_${language}_COMPILER}" "${option}"
          -fsyntax-only -x c /dev/null
        RESULT_VARIABLE status ERROR_VARIABLE complaint)
      if(status EQUAL 0 AND complaint STREQUAL "")
        list(APPEND languages ${language})
      endif()
    endif()
  endforeach()
  set(plugin "" PARENT_SCOPE)
  if(languages)
    list(JOIN languages , languages)
    string(REPLACE ">" "$<ANGLE-R>" option "${option}")
    set(plugin "$<$<COMPILE_LANGUAGE:${languages}>:${option}>" PARENT_SCOPE)
  endif()
endfunction()

# Instruments the targets in and below `folder`, and adds lines about each to
# `facts`. `excluded` says whether a folder above is EXCLUDE_FROM_ALL.
function(clang_impact_instrument folder excluded)
  get_property(left_out DIRECTORY "${folder}" PROPERTY EXCLUDE_FROM_ALL)
  if(left_out)
    set(excluded 1)
  endif()
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    get_property(is_own TARGET ${target} PROPERTY EXCLUDE_FROM_ALL SET)
    get_property(left_out TARGET ${target} PROPERTY EXCLUDE_FROM_ALL)
    if(NOT is_own)
      set(left_out ${excluded})
    endif()
    string(APPEND facts "${target} excluded $<BOOL:${left_out}>\n")
    if(type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
      continue()
    endif()
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS
      "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:${CLANG_IMPACT_COMPILE_OPTIONS}>"
      ${plugin})
    # Its checks may wait for findings that only this build can give.
    set_target_properties(${target} PROPERTIES C_CLANG_TIDY "" CXX_CLANG_TIDY "")
    if(type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
      set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS
        "SHELL:${CLANG_IMPACT_LINK_OPTIONS}")
      set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS
        ${CLANG_IMPACT_LINK_DEPENDS})
    endif()
    string(APPEND facts "${target} objects $<TARGET_OBJECTS:${target}>\n")
    if(NOT type STREQUAL "OBJECT_LIBRARY")
      string(APPEND facts "${target} file $<TARGET_FILE:${target}>\n")
    endif()
  endforeach()
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    clang_impact_instrument("${child}" ${excluded})
  endforeach()
  set(facts "${facts}" PARENT_SCOPE)
endfunction()

function(clang_impact_finish)
  clang_impact_check_tools()
  clang_impact_find_plugin()
  set(facts "")
  clang_impact_instrument("${CMAKE_SOURCE_DIR}" 0)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  file(WRITE "${here}/configuration" "${CLANG_IMPACT_CONFIG}")
  # The file API names no object files, and of a file with a version only a link.
  file(GENERATE OUTPUT "${here}/targets.txt" CONTENT "${facts}"
    CONDITION "$<CONFIG:${CLANG_IMPACT_CONFIG}>")
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
  CALL clang_impact_choose_configuration)
# Going last, after the project's own deferred calls too, survives whatever it
# does to its flags and properties.
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
  CALL cmake_language DEFER CALL clang_impact_finish)
cmake_policy(POP)
