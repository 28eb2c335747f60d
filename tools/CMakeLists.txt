add_subdirectory(clang-impact)
