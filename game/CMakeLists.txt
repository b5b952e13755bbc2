# All but main() is a library, so that tests can run the game tick by tick.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ui/*.c world/*.c)
add_library(hearsay-game STATIC game.c loop.c commands.c encounter.c staging.c saves.c ${sources})
target_include_directories(hearsay-game PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(hearsay-game PUBLIC hearsay-platform hearsay-story hearsay-cli)

set_property(SOURCE ui/folders.c PROPERTY COMPILE_DEFINITIONS ${hearsay_data_paths})

add_executable(hearsay-demo main.c)
target_link_libraries(hearsay-demo PRIVATE hearsay-game)
hearsay_add_manifest(hearsay-demo)

# Delete the folder, and the game is built without the inspector, live reload, routes and the trace.
file(GLOB_RECURSE devtools CONFIGURE_DEPENDS devtools/*.c)
if(devtools)
  add_library(hearsay-devtools STATIC ${devtools})
  target_link_libraries(hearsay-devtools PUBLIC hearsay-game hearsay-replay hearsay-qa)
  target_compile_definitions(hearsay-demo PRIVATE WITH_DEVTOOLS)
  target_link_libraries(hearsay-demo PRIVATE hearsay-devtools)
endif()

if(EMSCRIPTEN)
  add_subdirectory(web)
endif()
