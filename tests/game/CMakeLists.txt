if(NOT TARGET hearsay-game)
  return()
endif()

add_library(test-game-rig STATIC rig.c)
target_link_libraries(test-game-rig PUBLIC test-support hearsay-game)
add_dependencies(test-game-rig hearsay-demo)
if(TARGET hearsay-tool)
  add_dependencies(test-game-rig hearsay-tool)
endif()

hearsay_tests(test-game-rig)
