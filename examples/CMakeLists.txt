# A project of its own, against an installed irkit: cmake -S examples -B build-examples
cmake_minimum_required(VERSION 3.16)
project(irkit_examples C)

find_package(irkit REQUIRED)
add_executable(calls calls.c)
target_link_libraries(calls PRIVATE irkit::irkit)
