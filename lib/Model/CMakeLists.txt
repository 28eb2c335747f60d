impact_add_part(Model SOURCES Model.cpp Refined.cpp USES Graph)
