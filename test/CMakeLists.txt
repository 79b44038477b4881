find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# Each file in unit/ is a program of its own, and may use the library's internal headers.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} ${source})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${name} PRIVATE irkit_objects ${CMOCKA_LIBRARY})
  add_test(NAME unit/${name} COMMAND test_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

function(add_transcripts name directory)
  add_test(NAME ${name} COMMAND bash ${PROJECT_SOURCE_DIR}/test/run-cases ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${directory})
endfunction()

# Each directory in cases/ is one test; see run-cases.
file(GLOB case_directories CONFIGURE_DEPENDS cases/*)
foreach(directory ${case_directories})
  get_filename_component(name ${directory} NAME)
  add_transcripts(cases/${name} ${directory})
endforeach()

add_test(NAME cases-fail-with-stubs
         COMMAND bash run-cases --stubs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} cases released
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_subdirectory(released)
add_subdirectory(walk)

# These ask a real LLVM, and are skipped where it is not installed. `ctest -C Thorough` adds the slow ones.
foreach(release RANGE 7 23)
  set(arguments ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${release})
  add_test(NAME llvm/${release}/compare COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/llvm/run compare ${arguments})
  add_test(NAME llvm/${release}/verify COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/llvm/run verify ${arguments}
           CONFIGURATIONS Thorough)
  set_tests_properties(llvm/${release}/compare llvm/${release}/verify PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

foreach(check link repack ptx)
  add_test(NAME llvm/toolchains/${check} CONFIGURATIONS Thorough
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/llvm/toolchains/run ${check} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  set_tests_properties(llvm/toolchains/${check} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

foreach(name round_trip short_cuts)
  target_sources(test_${name} PRIVATE fuzz/mutate.c fuzz/mutate_text.c)
endforeach()

# Only clang links the fuzz targets, but any build keeps them compiling.
if(NOT IRKIT_FUZZERS)
  file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
  add_library(fuzz_sources OBJECT ${fuzz_sources})
  target_link_libraries(fuzz_sources PRIVATE irkit_objects)
endif()

# This test stands between the library and the allocator.
target_link_options(test_no_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

# No transcript can change its user, send a signal at the right moment, or has a terminal.
foreach(name files signals terminal)
  add_executable(test_${name} tools/${name}.c)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${name} PRIVATE irkit_tool_objects ${CMOCKA_LIBRARY})
  add_test(NAME tools/${name} COMMAND test_${name})
endforeach()

# It prints docs/fates.md, which scripts/lint compares.
add_executable(make-fates-doc ../scripts/sources/fates.c)
set_target_properties(make-fates-doc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(make-fates-doc PRIVATE irkit_objects)

# The examples, which cases/walk/calls runs.
add_executable(example_calls ../examples/calls.c)
target_link_libraries(example_calls PRIVATE irkit)
add_custom_command(
  OUTPUT compile.c
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/extract-example compile.c ${PROJECT_SOURCE_DIR}/docs/library.md > compile.c
  DEPENDS extract-example ${PROJECT_SOURCE_DIR}/docs/library.md)
add_executable(example_compile ${CMAKE_CURRENT_BINARY_DIR}/compile.c)
target_link_libraries(example_compile PRIVATE irkit)
