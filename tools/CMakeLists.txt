add_subdirectory(clang-impact)
add_subdirectory(plugins)
