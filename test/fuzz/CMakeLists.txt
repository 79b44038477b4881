add_library(fuzz_support OBJECT mutate.c mutate_bitcode.c mutate_bytecode.c mutate_text.c road.c target.c)
target_link_libraries(fuzz_support PRIVATE irkit_objects)
# What the harness itself does is no news to a fuzzer.
target_compile_options(fuzz_support PRIVATE -fno-sanitize-coverage=inline-8bit-counters,pc-table)

foreach(target text bitcode bytecode container link)
  add_executable(fuzz_${target} ${target}.c)
  target_link_libraries(fuzz_${target} PRIVATE fuzz_support irkit_objects)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
