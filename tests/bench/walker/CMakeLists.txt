# The API walker on the library of the checkout at SOURCE, for `tests/bench/run --against`.
cmake_minimum_required(VERSION 3.16)
project(walker LANGUAGES C)

add_subdirectory(${SOURCE} hearsay)
add_executable(bench-hearsay ../walk_hearsay.c)
target_link_libraries(bench-hearsay PRIVATE hearsay::hearsay)
