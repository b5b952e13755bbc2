file(GLOB sources CONFIGURE_DEPENDS *.c)

add_library(hearsay-story STATIC ${sources})
target_link_libraries(hearsay-story PUBLIC hearsay-tiled hearsay-nav)
