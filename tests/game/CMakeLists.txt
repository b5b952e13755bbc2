if(NOT TARGET hearsay-devtools)
  return()
endif()

add_library(test-game-rig STATIC rig.c)
target_link_libraries(test-game-rig PUBLIC test-support hearsay-devtools)
add_dependencies(test-game-rig hearsay-demo hearsay-tool)

hearsay_tests(test-game-rig)

# The game as it is built when game/devtools has been deleted.
add_executable(hearsay-demo-plain ${PROJECT_SOURCE_DIR}/game/main.c)
target_link_libraries(hearsay-demo-plain PRIVATE hearsay-game)
add_dependencies(test-game-program hearsay-demo-plain)

# The sample needs no engine header but hearsay.h: the private ones are not on this include path.
add_test(NAME game-encounter-is-public
  COMMAND ${CMAKE_C_COMPILER} -std=c11 -fsyntax-only -Werror=implicit-function-declaration
          -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/engine/include
          ${PROJECT_SOURCE_DIR}/game/encounter.c)
