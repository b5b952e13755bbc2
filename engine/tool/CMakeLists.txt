file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(hearsay-tool ${sources})
set_target_properties(hearsay-tool PROPERTIES OUTPUT_NAME hearsay)
target_link_libraries(hearsay-tool PRIVATE hearsay-qa hearsay-articy)
