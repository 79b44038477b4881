# Each directory here holds the promises of one release; see README.md.
include(CheckLanguage)
check_language(CXX)
# The sanitizers of two compilers cannot share a program.
if(CMAKE_CXX_COMPILER AND NOT IRKIT_SANITIZE)
  enable_language(CXX)
endif()

function(add_client version kind source)
  set(target client_${version}_${kind})
  add_executable(${target} ${source})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} CXX_STANDARD 11)
  target_compile_options(${target} PRIVATE -Werror)
  target_link_libraries(${target} PRIVATE irkit ${CMOCKA_LIBRARY})
  add_test(NAME released/${version}/client-${kind} COMMAND ${target}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${version})
endfunction()

foreach(version 0.1.0)
  add_transcripts(released/${version}/tools ${CMAKE_CURRENT_SOURCE_DIR}/${version})
  add_client(${version} c ${version}/client.c)

  # As if it had been compiled then, and were linked now.
  add_client(${version} own-header ${version}/client.c)
  target_include_directories(client_${version}_own-header BEFORE PRIVATE ${version}/include)

  if(CMAKE_CXX_COMPILER_LOADED AND NOT IRKIT_SANITIZE)
    configure_file(${version}/client.c ${version}/client.cpp COPYONLY)
    add_client(${version} cxx ${CMAKE_CURRENT_BINARY_DIR}/${version}/client.cpp)
    set_property(TARGET client_${version}_cxx PROPERTY COMPILE_OPTIONS -Wall -Wextra -Wpedantic -Werror)
  endif()
endforeach()
