# The script `run` in this folder takes minutes, so it is not among these tests.
find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME architecture
           COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_architecture.py)
  # Sanitizers add globals and calls of their own to the library.
  if(NOT HEARSAY_SANITIZE)
    set_tests_properties(architecture PROPERTIES
      ENVIRONMENT "HEARSAY_BUILD=${CMAKE_BINARY_DIR};NM=${CMAKE_NM}")
  endif()
endif()
