# The programs that tests/bench/run measures. They are built with the tests, but are not tests.
add_executable(bench-hearsay walk_hearsay.c)
target_link_libraries(bench-hearsay PRIVATE hearsay::hearsay)
add_executable(bench-array walk_array.c)
target_link_libraries(bench-array PRIVATE cjson)
