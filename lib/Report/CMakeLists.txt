impact_add_part(Report
  SOURCES
    Annotations.cpp Audit.cpp Csv.cpp Dot.cpp Explanation.cpp JUnit.cpp Json.cpp
    Markdown.cpp Page.cpp PageClasses.cpp PageSummary.cpp Result.cpp Table.cpp
    Views.cpp
  USES Audit Findings)

# The page's sources become one text, in which Page.cpp fills in the data.
function(impact_read variable)
  set(all "")
  foreach(name IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
    file(READ page/${name} text)
    string(APPEND all "${text}")
  endforeach()
  set(${variable} "${all}" PARENT_SCOPE)
endfunction()
impact_read(page page.html)
impact_read(style page.css)
impact_read(script common.js summary.js job.js search.js tests.js diff.js
  classes.js chart.js budget.js)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
target_include_directories(ImpactReport PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
