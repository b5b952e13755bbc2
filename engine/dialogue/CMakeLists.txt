file(GLOB sources CONFIGURE_DEPENDS *.c ../base/*.c)

add_library(hearsay STATIC ${sources})
add_library(hearsay::hearsay ALIAS hearsay)
set_target_properties(hearsay PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
# Users see a folder with hearsay.h alone: our private config.h must not shadow theirs.
configure_file(hearsay.h ${PROJECT_BINARY_DIR}/include/hearsay.h COPYONLY)
target_include_directories(hearsay PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> PRIVATE ..)
target_link_libraries(hearsay PRIVATE cjson)

# The rest of the engine links this instead, to see the private headers too.
add_library(hearsay-internal INTERFACE)
target_include_directories(hearsay-internal INTERFACE ..)
target_link_libraries(hearsay-internal INTERFACE hearsay cjson)
