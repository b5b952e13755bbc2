find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2 SDL2_ttf SDL2_image)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(hearsay-platform STATIC ${sources})
target_link_libraries(hearsay-platform PUBLIC hearsay-tiled PkgConfig::SDL m)
hearsay_use_optional(hearsay-platform fontconfig HS_HAVE_FONTCONFIG)
hearsay_use_optional(hearsay-platform libunibreak HS_HAVE_UNIBREAK)
hearsay_use_optional(hearsay-platform SDL2_mixer HS_HAVE_MIXER)
