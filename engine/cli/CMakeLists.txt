file(GLOB sources CONFIGURE_DEPENDS *.c)

add_library(hearsay-cli STATIC ${sources})
target_link_libraries(hearsay-cli PUBLIC hearsay-internal)
target_compile_definitions(hearsay-cli PRIVATE _XOPEN_SOURCE=700)
