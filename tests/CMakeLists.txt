find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${sources})
target_include_directories(test-support PUBLIC .)
target_link_libraries(test-support PUBLIC hearsay-internal PkgConfig::CMOCKA)
target_compile_definitions(test-support PUBLIC _XOPEN_SOURCE=700
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

# hearsay_tests(LIBRARY...) makes a test of each test_NAME.c in the calling folder, named
# FOLDER-NAME and built by the target test-FOLDER-NAME. One that exits with 77 was skipped.
function(hearsay_tests)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB files CONFIGURE_DEPENDS test_*.c)
  foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    string(REGEX REPLACE "^test_" "${folder}-" name ${name})
    add_executable(test-${name} ${file})
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(test-${name} PRIVATE test-support ${ARGN})
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
