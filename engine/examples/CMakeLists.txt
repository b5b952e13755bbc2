foreach(name minimal group host)
  add_executable(example-${name} ${name}.c)
  target_link_libraries(example-${name} PRIVATE hearsay::hearsay)
endforeach()

if(HEARSAY_GAME)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(EXAMPLE_SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2 SDL2_ttf)
  add_library(example-rpg-libraries INTERFACE) # Its test builds it a second time.
  target_link_libraries(example-rpg-libraries INTERFACE
    hearsay::hearsay hearsay::cjson PkgConfig::EXAMPLE_SDL)
  add_executable(example-rpg rpg.c)
  target_link_libraries(example-rpg PRIVATE example-rpg-libraries)
endif()
