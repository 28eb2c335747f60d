# Finds the libraries that clang-impact is built on.

# LLVM's package accepts only a request with its own minor version.
find_package(LLVM ${IMPACT_LLVM_VERSION}.1 REQUIRED CONFIG
  HINTS "/usr/lib/llvm-${IMPACT_LLVM_VERSION}")
find_package(Clang REQUIRED CONFIG
  PATHS "${LLVM_INSTALL_PREFIX}" NO_DEFAULT_PATH)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Git2 REQUIRED IMPORTED_TARGET libgit2)

if(IMPACT_BUILD_TESTS)
  find_package(GTest REQUIRED CONFIG)
endif()
