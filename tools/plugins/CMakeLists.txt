# Makes clang-impact-NAME.so, which `host` loads, and the plugin behind it.
function(impact_add_plugin name host essential)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "SOURCES;USES")
  set(loader clang-impact-${name})
  set(plugin ${loader}-llvm${LLVM_VERSION_MAJOR})

  add_library(${plugin} MODULE ${arg_SOURCES})
  list(TRANSFORM arg_USES PREPEND Impact)
  target_link_libraries(${plugin} PRIVATE ${arg_USES} "${IMPACT_CLANG_LIBRARY}")

  add_library(${loader} MODULE Loader.c)
  target_compile_definitions(${loader} PRIVATE _GNU_SOURCE
    IMPACT_PLUGIN="${plugin}.so" IMPACT_HOST="${host}"
    IMPACT_ESSENTIAL=${essential} IMPACT_LLVM="${LLVM_VERSION_MAJOR}"
    IMPACT_CLANG="$<TARGET_SONAME_FILE_NAME:clang-cpp>")
  add_dependencies(${loader} ${plugin})
  add_dependencies(clang-impact ${loader})

  set_target_properties(${loader} ${plugin} PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY "$<1:${IMPACT_RESOURCE_DIR}>")
  install(TARGETS ${loader} ${plugin} DESTINATION lib/clang-impact)
endfunction()

impact_add_plugin(plugin clang 0 SOURCES CompilerPlugin.cpp USES Index)
impact_add_plugin(tidy clang-tidy 1
  SOURCES TidyModule.cpp TidyUnit.cpp USES Build Findings)
