add_library(irkit_tool_objects OBJECT arguments.c command.c heap.c output.c replaced.c report.c run.c write.c)
target_link_libraries(irkit_tool_objects PUBLIC irkit)

# The library hides its ways with threads and pages, so the tools have their own copy.
target_sources(irkit_tool_objects PRIVATE ../src/support/pages.c ../src/support/thread.c)
target_include_directories(irkit_tool_objects PRIVATE ../src)

foreach(tool ${tools})
  add_executable(${tool} ${tool}.c)
  add_executable(irkit::${tool} ALIAS ${tool})
  target_link_libraries(${tool} PRIVATE irkit_tool_objects)
endforeach()
