# All but main() is a library, so that tests can run the game tick by tick.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(hearsay-game STATIC ${sources})
target_include_directories(hearsay-game PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(hearsay-game PUBLIC hearsay-platform hearsay-story hearsay-qa)

# The way from the program to its data is relative, so that an installed game can be moved.
include(GNUInstallDirs)
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/hearsay)
set_property(SOURCE ui/folders.c PROPERTY COMPILE_DEFINITIONS
  INSTALLED_DATA="${data}" SOURCE_TREE="${PROJECT_SOURCE_DIR}")

add_executable(hearsay-demo main.c)
target_link_libraries(hearsay-demo PRIVATE hearsay-game)
