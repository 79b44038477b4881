# Two programs that print all of a module, through our API and through LLVM's; scripts/compare-walks runs both.
add_executable(walk_irkit irkit.c)
target_link_libraries(walk_irkit PRIVATE irkit)

set(IRKIT_LLVM_PREFIX /usr/lib/llvm-22 CACHE PATH "LLVM 22 with its headers, to compare the API with")
if(EXISTS ${IRKIT_LLVM_PREFIX}/include/llvm-c/Core.h AND NOT IRKIT_SANITIZE)
  find_library(LLVM_LIBRARY LLVM PATHS ${IRKIT_LLVM_PREFIX}/lib NO_DEFAULT_PATH)
endif()
if(LLVM_LIBRARY)
  add_executable(walk_llvm llvm.c)
  target_include_directories(walk_llvm PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(walk_llvm SYSTEM PRIVATE ${IRKIT_LLVM_PREFIX}/include)
  target_link_libraries(walk_llvm PRIVATE ${LLVM_LIBRARY})
endif()

add_test(NAME walk/compare WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND sh -c [[test/llvm/print-tour 22 >"$1/tour.ll" &&
                         scripts/compare-walks --bin "$0" --convert "$1/tour.ll" test/cases/walk/*.ll test/cases/bitcode-reader/llvm-22.ll]]
                 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(walk/compare PROPERTIES SKIP_RETURN_CODE 77)
