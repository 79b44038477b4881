cmake_minimum_required(VERSION 3.16)
project(irkit VERSION 0.1.0 LANGUAGES C DESCRIPTION "Assemble, disassemble and verify LLVM IR without LLVM")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
if(is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(IRKIT_TESTS "Build the tests, which need cmocka" OFF)
option(IRKIT_FUZZERS "Build the fuzz targets, which need clang; see scripts/fuzz" OFF)
option(IRKIT_WERROR "Treat compiler warnings as errors" OFF)
option(IRKIT_INSTALL "Add the rules for installing and packaging" ${is_top_level})
set(IRKIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
if(is_top_level)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wundef -Wwrite-strings $<$<BOOL:${IRKIT_WERROR}>:-Werror>)
# `#pragma GCC unroll` is only a hint, but clang warns where it cannot follow one, as under a sanitizer.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
# Strict C11 hides POSIX in glibc and musl, which this undoes. _POSIX_C_SOURCE would hide madvise elsewhere.
add_compile_definitions(_DEFAULT_SOURCE)
if(IRKIT_SANITIZE)
  add_compile_options(-fsanitize=${IRKIT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${IRKIT_SANITIZE})
endif()
if(IRKIT_FUZZERS)
  # Tracing comparisons and stack depth is slow, and makes the path of a fuzzer depend on addresses.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

find_package(Threads REQUIRED)
include(GNUInstallDirs)

# The library with all its names, for the unit tests.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(irkit_objects OBJECT ${library_sources})
target_include_directories(irkit_objects PUBLIC include src)
target_link_libraries(irkit_objects PUBLIC Threads::Threads)
# Hidden names are what keeps position-independent code as fast as any other.
set_target_properties(irkit_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
set_source_files_properties(src/api/input.c PROPERTIES COMPILE_DEFINITIONS IRKIT_VERSION="${PROJECT_VERSION}")

# Internal names have no prefix, so libirkit.a holds one object in which only the irk_ names are global.
# On 32-bit x86 so are the helpers of the compiler that every object shares.
set(sealed_object ${PROJECT_BINARY_DIR}/irkit.o)
add_custom_command(
  OUTPUT ${sealed_object}
  COMMAND ${CMAKE_LINKER} -r -o ${sealed_object} $<TARGET_OBJECTS:irkit_objects>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=irk_* --keep-global-symbol=__x86.get_pc_thunk.*
          ${sealed_object}
  DEPENDS irkit_objects $<TARGET_OBJECTS:irkit_objects>
  COMMAND_EXPAND_LISTS VERBATIM)
if(BUILD_SHARED_LIBS)
  add_library(irkit SHARED $<TARGET_OBJECTS:irkit_objects>)
  target_link_libraries(irkit PRIVATE Threads::Threads)
  # The API only grows, so the soname stays.
  set_target_properties(irkit PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY AND NOT IRKIT_SANITIZE)
  add_library(irkit STATIC ${sealed_object})
  # That takes machine code, whatever the flags of the build around it.
  target_compile_options(irkit_objects PRIVATE -fno-lto)
  set_target_properties(irkit_objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
else()
  message(STATUS "irkit: this build's libirkit.a also exports internal names")
  add_library(irkit STATIC $<TARGET_OBJECTS:irkit_objects>)
endif()
add_library(irkit::irkit ALIAS irkit)
set_target_properties(irkit PROPERTIES LINKER_LANGUAGE C)
target_include_directories(irkit INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(irkit INTERFACE Threads::Threads)

set(tools ir-as ir-dis ir-verify ir-link ir-extract)
add_subdirectory(tools)
if(IRKIT_INSTALL)
  add_subdirectory(packaging)
endif()
if(IRKIT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(IRKIT_FUZZERS)
  add_subdirectory(test/fuzz)
endif()
