# If the library is in an unusual place, give cmake -DCMAKE_PREFIX_PATH=PREFIX.
cmake_minimum_required(VERSION 3.13)
project(walk C)

find_package(testodelta REQUIRED)

add_executable(walk walk.c)
target_link_libraries(walk PRIVATE testodelta::testodelta)
