if(NOT TARGET hearsay-game)
  return()
endif()

add_library(test-game-rig STATIC rig.c)
target_link_libraries(test-game-rig PUBLIC test-support hearsay-game)
add_dependencies(test-game-rig hearsay-demo hearsay-tool)

hearsay_tests(test-game-rig)
