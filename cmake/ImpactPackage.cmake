# What is installed besides the programs, and the Debian package.

# docs/cmake.md lists these headers, and the names that later releases keep.
set(documented_headers Diff/Change.h Diff/Lines.h Driver/Commands.h
  Graph/ClassGraph.h Index/Index.h Model/Model.h Project/Compilation.h)
# These are installed only because the documented headers include them.
set(included_headers Index/Facts.h Support/Console.h Support/Digest.h
  Support/LLVM.h Support/Position.h Support/Roots.h)
foreach(header IN LISTS documented_headers included_headers)
  cmake_path(GET header PARENT_PATH part)
  install(FILES include/clang-impact/${header}
    DESTINATION include/clang-impact/${part})
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(ClangImpactConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(EXPORT ClangImpact NAMESPACE ClangImpact:: FILE ClangImpactTargets.cmake
  DESTINATION lib/cmake/ClangImpact)
install(FILES cmake/ClangImpactConfig.cmake
  "${PROJECT_BINARY_DIR}/ClangImpactConfigVersion.cmake"
  DESTINATION lib/cmake/ClangImpact)

install(FILES README.md CHANGELOG.md compile_commands.example.json
  DESTINATION share/doc/clang-impact)
install(DIRECTORY docs examples DESTINATION share/doc/clang-impact
  REGEX "/examples/[^/]+/build" EXCLUDE)

set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME clang-impact)
set(CPACK_PACKAGE_CONTACT "The clang-impact project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "says which tests a change to C or C++ code bears on")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "It joins what Clang understood of the code to the coverage of each test, and
runs the tests that a change can break, the likeliest first.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What `record` builds with; and dpkg-shlibdeps may miss LLVM's own library.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS clang-${llvm}
  libclang-rt-${llvm}-dev libllvm${llvm} "cmake (>= 3.20)" ninja-build)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-${llvm}, graphviz")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libclang-cpp${llvm}-dev, libgit2-dev, libsqlite3-dev, llvm-${llvm}-dev")
include(CPack)
