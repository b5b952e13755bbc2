file(GLOB sources CONFIGURE_DEPENDS *.c)

add_library(hearsay-nav STATIC ${sources})
target_link_libraries(hearsay-nav PUBLIC hearsay-tiled)
