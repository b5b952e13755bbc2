hearsay_tests(hearsay-qa)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME qa-team COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_team.py)
  set_tests_properties(qa-team PROPERTIES ENVIRONMENT "HEARSAY=${PROJECT_BINARY_DIR}/hearsay")
endif()
