add_executable(clang-impact CommandLine.cpp Main.cpp Terminal.cpp)
target_link_libraries(clang-impact PRIVATE ImpactDriver)
target_compile_definitions(clang-impact PRIVATE
  IMPACT_VERSION="${PROJECT_VERSION}")
set_target_properties(clang-impact PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${IMPACT_BINARY_DIR}")
add_dependencies(clang-impact ImpactRuntime)

install(TARGETS clang-impact EXPORT ClangImpact DESTINATION bin)
install(FILES completion.bash RENAME clang-impact
  DESTINATION share/bash-completion/completions)
install(FILES completion.zsh RENAME _clang-impact
  DESTINATION share/zsh/vendor-completions)
