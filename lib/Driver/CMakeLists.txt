impact_add_part(Driver
  SOURCES
    Analysis.cpp Audit.cpp Coupling.cpp Explain.cpp Export.cpp Failures.cpp
    Findings.cpp Flags.cpp Freshness.cpp Gaps.cpp Import.cpp Jury.cpp Merge.cpp
    Observer.cpp Rank.cpp Record.cpp Recording.cpp Report.cpp Run.cpp
    Scratch.cpp Select.cpp Sharding.cpp Snapshot.cpp Workspace.cpp
  USES Report Runner)
