add_library(fuzz_support OBJECT mutate.c mutate_bitcode.c mutate_bytecode.c mutate_text.c road.c target.c)
target_link_libraries(fuzz_support PRIVATE irkit_objects)
# What the harness itself does is no news to a fuzzer.
target_compile_options(fuzz_support PRIVATE -fno-sanitize-coverage=inline-8bit-counters,pc-table)

foreach(reader text bitcode bytecode container)
  add_executable(fuzz_${reader} ${reader}.c)
  target_link_libraries(fuzz_${reader} PRIVATE fuzz_support irkit_objects)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
