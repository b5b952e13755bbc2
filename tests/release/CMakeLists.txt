# release_program(NAME LIBRARY HEADER) builds and runs program.c against the frozen or live header.
function(release_program name library header)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${folder})
  add_executable(test-release-${name} program.c)
  set_target_properties(test-release-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(test-release-${name} PRIVATE ${library})
  if(header STREQUAL frozen)
    target_include_directories(test-release-${name} BEFORE PRIVATE frozen)
  else()
    # A function that the live header has lost, or whose types have changed, stops the build.
    target_compile_options(test-release-${name} PRIVATE -Werror=implicit-function-declaration
      -Werror=incompatible-pointer-types -Werror=int-conversion)
  endif()
  add_test(NAME release-${name} COMMAND test-release-${name} WORKING_DIRECTORY ${folder})
endfunction()

release_program(static hearsay::hearsay frozen)
release_program(shared hearsay::shared frozen)
release_program(recompiled hearsay::hearsay live)

add_library(test-release-frozen-layout OBJECT layout.c)
target_include_directories(test-release-frozen-layout PRIVATE frozen)
target_compile_definitions(test-release-frozen-layout PRIVATE LAYOUT=frozen_layout)
add_executable(test-release-layout compare_layouts.c layout.c)
set_target_properties(test-release-layout PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(test-release-layout PRIVATE LAYOUT=live_layout)
target_link_libraries(test-release-layout PRIVATE test-release-frozen-layout hearsay::hearsay)
add_test(NAME release-layout COMMAND test-release-layout)

add_custom_target(test-release DEPENDS test-release-static test-release-shared
  test-release-recompiled test-release-layout)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  set(environment HEARSAY_BUILD=${PROJECT_BINARY_DIR} HEARSAY_GAME=$<BOOL:${HEARSAY_GAME}>
    HEARSAY_SANITIZE=${HEARSAY_SANITIZE})
  foreach(part Header Runs Saves LiveStory)
    string(TOLOWER ${part} name)
    add_test(NAME release-${name}
      COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_release.py ${part})
    set_tests_properties(release-${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${environment}")
  endforeach()
endif()
