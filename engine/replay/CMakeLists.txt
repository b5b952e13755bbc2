file(GLOB sources CONFIGURE_DEPENDS *.c)

add_library(hearsay-replay STATIC ${sources})
target_link_libraries(hearsay-replay PUBLIC hearsay-story)
