impact_add_part(Support
  SOURCES
    Digest.cpp Encoding.cpp Files.cpp FolderLock.cpp JSON.cpp Observer.cpp
    Places.cpp Program.cpp Roots.cpp Wording.cpp)
target_include_directories(ImpactSupport SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(ImpactSupport PUBLIC "${IMPACT_LLVM_LIBRARY}" pthread)
