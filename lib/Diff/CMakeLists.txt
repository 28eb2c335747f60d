impact_add_part(Diff
  SOURCES Compare.cpp Fit.cpp Git.cpp Lines.cpp Names.cpp Patch.cpp Undo.cpp
  USES Support
  LINKS PkgConfig::Git2)
