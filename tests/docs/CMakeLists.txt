add_executable(test-docs-read-route read_route.c)
set_target_properties(test-docs-read-route PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test-docs-read-route PRIVATE hearsay-replay hearsay-cli)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME docs COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_docs.py)
  set_tests_properties(docs PROPERTIES TIMEOUT 900
    ENVIRONMENT "HEARSAY_BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};HEARSAY_SANITIZE=${HEARSAY_SANITIZE}")
endif()
