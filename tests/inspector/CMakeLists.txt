if(NOT TARGET hearsay-devtools)
  return()
endif()

add_library(test-inspector-seat STATIC seat.c)
target_link_libraries(test-inspector-seat PUBLIC test-game-rig)

hearsay_tests(test-inspector-seat)
