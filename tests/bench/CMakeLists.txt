# The programs that tests/bench/run measures. They are built with the tests, but are not tests.
add_executable(bench-hearsay walk_hearsay.c)
target_link_libraries(bench-hearsay PRIVATE hearsay::hearsay)
add_executable(bench-array walk_array.c)
target_link_libraries(bench-array PRIVATE hearsay-internal)

if(TARGET hearsay-devtools)
  add_executable(bench-game frame_game.c)
  target_link_libraries(bench-game PRIVATE hearsay-devtools)
  pkg_check_modules(BARE_SDL REQUIRED IMPORTED_TARGET sdl2)
  add_executable(bench-window frame_empty.c)
  target_link_libraries(bench-window PRIVATE PkgConfig::BARE_SDL)
endif()
