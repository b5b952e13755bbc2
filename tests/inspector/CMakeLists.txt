if(NOT TARGET hearsay-game)
  return()
endif()

add_library(test-inspector-seat STATIC seat.c)
target_link_libraries(test-inspector-seat PUBLIC test-game-rig)

hearsay_tests(test-inspector-seat)
