hearsay_tests(hearsay-articy)

function(articy_script_test name)
  add_test(NAME articy-${name} COMMAND ${ARGN})
  set_tests_properties(articy-${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
    ENVIRONMENT "HEARSAY=${PROJECT_BINARY_DIR}/hearsay;PYTHONDONTWRITEBYTECODE=1")
endfunction()

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  foreach(name flow scripts texts files model outside oracle)
    articy_script_test(${name} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  endforeach()
else()
  message(STATUS "Python 3 is absent, so most tests of the articy importer are skipped")
endif()
