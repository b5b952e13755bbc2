file(GLOB sources CONFIGURE_DEPENDS *.c)

add_library(hearsay-articy STATIC ${sources})
target_link_libraries(hearsay-articy PUBLIC hearsay-internal)
