hearsay_tests()
add_dependencies(test-port-export hearsay-tool)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND AND HEARSAY_GAME)
  add_test(NAME port-versions
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_versions.py)
endif()
