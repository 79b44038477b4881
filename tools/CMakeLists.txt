add_library(irkit_tool_objects OBJECT arguments.c command.c names.c output.c repack.c report.c rules.c run.c
                                      sarif.c signals.c spelling.c streams.c write.c)
target_link_libraries(irkit_tool_objects PUBLIC irkit)

foreach(tool ${tools})
  add_executable(${tool} ${tool}.c)
  add_executable(irkit::${tool} ALIAS ${tool})
  target_link_libraries(${tool} PRIVATE irkit_tool_objects)
endforeach()
target_sources(ir-dis PRIVATE info.c list.c)
