cmake_minimum_required(VERSION 3.16)
project(irkit VERSION 0.1.0 LANGUAGES C DESCRIPTION "Assemble, disassemble and verify LLVM IR without LLVM")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(IRKIT_TESTS "Build the tests, which need cmocka" OFF)
option(IRKIT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wundef -Wwrite-strings $<$<BOOL:${IRKIT_WERROR}>:-Werror>)
add_compile_definitions(_POSIX_C_SOURCE=200809L _DEFAULT_SOURCE)

find_package(Threads REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(irkit STATIC ${library_sources})
target_include_directories(irkit PUBLIC include PRIVATE src)
target_link_libraries(irkit PUBLIC Threads::Threads)
set_source_files_properties(src/api/input.c PROPERTIES COMPILE_DEFINITIONS IRKIT_VERSION="${PROJECT_VERSION}")

add_subdirectory(tools)

if(IRKIT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
