# Instruments a project without an edit to it. `clang-impact record` copies this
# file into the build folder, after lines that set CLANG_IMPACT_COMPILE_OPTIONS,
# CLANG_IMPACT_LINK_OPTIONS and CLANG_IMPACT_LINK_DEPENDS, and names the copy in
# CMAKE_PROJECT_INCLUDE. So it runs after each project() call.

# The user's own CMAKE_PROJECT_INCLUDE.
foreach(clang_impact_file IN LISTS CLANG_IMPACT_PROJECT_INCLUDE)
  include("${clang_impact_file}")
endforeach()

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

function(clang_impact_check_tools)
  foreach(language C CXX)
    set(id "${CMAKE_${language}_COMPILER_ID}")
    if(CMAKE_${language}_COMPILER_LOADED AND NOT id MATCHES "Clang")
      message(FATAL_ERROR "clang-impact records with Clang, but the project or "
        "its toolchain file chose ${CMAKE_${language}_COMPILER}, which is "
        "${id}. Let it use Clang in this build folder.")
    endif()
  endforeach()
  get_property(multiple GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multiple)
    message(FATAL_ERROR "clang-impact needs a generator with one "
      "configuration. Pass -GNinja.")
  endif()
endfunction()

# Instruments the targets in and below `folder`, and adds a line for each linked
# one to `linked`.
function(clang_impact_instrument folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
      continue()
    endif()
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS
      "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:${CLANG_IMPACT_COMPILE_OPTIONS}>")
    if(type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
      set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS
        "SHELL:${CLANG_IMPACT_LINK_OPTIONS}")
      set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS
        ${CLANG_IMPACT_LINK_DEPENDS})
      string(APPEND linked "${target} $<TARGET_FILE:${target}>\n")
    endif()
  endforeach()
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    clang_impact_instrument("${child}")
  endforeach()
  set(linked "${linked}" PARENT_SCOPE)
endfunction()

function(clang_impact_finish)
  clang_impact_check_tools()
  set(linked "")
  clang_impact_instrument("${CMAKE_SOURCE_DIR}")
  # For a file with a version, the file API names only a symbolic link.
  file(GENERATE OUTPUT "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/linked.txt"
    CONTENT "${linked}")
endfunction()

clang_impact_check_tools()
# Going last, after the project's own deferred calls too, survives whatever it
# does to its flags and properties.
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
  CALL cmake_language DEFER CALL clang_impact_finish)
cmake_policy(POP)
