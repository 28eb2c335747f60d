# Finds the libraries that clang-impact is built on.

# LLVM's package accepts only a request with its own minor version.
find_package(LLVM ${IMPACT_LLVM_VERSION}.1 REQUIRED CONFIG
  HINTS "/usr/lib/llvm-${IMPACT_LLVM_VERSION}")
find_package(Clang REQUIRED CONFIG
  PATHS "${LLVM_INSTALL_PREFIX}" NO_DEFAULT_PATH)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(SQLite3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Git2 REQUIRED libgit2)

# The parts link these by their files, so a user of the installed package gets
# the very same ones without a search.
get_property(IMPACT_LLVM_LIBRARY TARGET LLVM PROPERTY LOCATION)
get_property(IMPACT_CLANG_LIBRARY TARGET clang-cpp PROPERTY LOCATION)

if(IMPACT_BUILD_TESTS)
  find_package(GTest REQUIRED CONFIG)
endif()
