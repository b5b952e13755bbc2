file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

add_library(hearsay-qa STATIC ${sources})
target_link_libraries(hearsay-qa PUBLIC hearsay-replay)
