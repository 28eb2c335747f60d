impact_add_part(Model SOURCES Model.cpp USES Graph)
