impact_add_part(Audit SOURCES Faults.cpp Scores.cpp USES Plan)
