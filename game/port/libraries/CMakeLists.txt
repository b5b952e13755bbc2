# The libraries that the browser and Windows builds carry, as static archives with pkg-config files.
# game/build unpacks Debian's source package of each into a folder under SOURCES.
#
# The libraries' own build files spend minutes asking the compiler what it has. Both targets are
# known, so the answers are written here, and only the parts that the game uses are compiled.
cmake_minimum_required(VERSION 3.16)
project(hearsay-libraries C CXX)

add_compile_options(-w -Os -DNDEBUG)
set(generated ${CMAKE_BINARY_DIR}/include)
include_directories(${generated})

# library(MODULE PACKAGE ...) builds one, and installs it with its headers and its licence.
# SOURCES and HEADERS are patterns; they, INCLUDES and LICENCE are relative to the package.
function(library module package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;HEADERS;INCLUDES;DEFINES;CFLAGS;NEEDS;LIBS;LICENCE")
  foreach(list SOURCES HEADERS INCLUDES LICENCE)
    list(TRANSFORM arg_${list} PREPEND ${SOURCES}/${package}/)
  endforeach()
  file(GLOB sources ${arg_SOURCES})
  file(GLOB headers ${arg_HEADERS})
  string(REGEX REPLACE "^lib" "" name ${module})
  add_library(${module} STATIC ${sources})
  set_target_properties(${module} PROPERTIES OUTPUT_NAME ${name})
  target_include_directories(${module} PUBLIC ${arg_INCLUDES})
  target_compile_definitions(${module} PRIVATE ${arg_DEFINES})
  target_link_libraries(${module} PUBLIC ${arg_NEEDS})

  file(STRINGS ${SOURCES}/${package}/debian/changelog version LIMIT_COUNT 1)
  string(REGEX MATCH "[0-9]+(\\.[0-9]+)+" version "${version}")
  string(JOIN " " needs ${arg_NEEDS})
  string(JOIN " " libs ${arg_LIBS})
  file(WRITE ${CMAKE_BINARY_DIR}/${module}.pc "Name: ${module}\nDescription: ${package}\n"
       "Version: ${version}\nRequires: ${needs}\nCflags: -I\${pcfiledir}/../../include ${arg_CFLAGS}\n"
       "Libs: -L\${pcfiledir}/.. -l${name} ${libs}\n")
  install(TARGETS ${module} DESTINATION lib)
  install(FILES ${headers} DESTINATION include)
  install(FILES ${CMAKE_BINARY_DIR}/${module}.pc DESTINATION lib/pkgconfig)
  if(arg_LICENCE)
    install(FILES ${arg_LICENCE} DESTINATION licences RENAME ${package}-${version}.txt)
  endif()
endfunction()

# ---- SDL, which comes with a ready configuration for both targets ----

set(parts . atomic audio audio/disk audio/dummy cpuinfo events file haptic joystick libm locale misc
          power render render/software sensor stdlib thread timer video video/yuv2rgb)
if(EMSCRIPTEN)
  list(APPEND parts audio/emscripten filesystem/emscripten joystick/emscripten loadso/dlopen
       locale/emscripten misc/emscripten power/emscripten render/opengles2 sensor/dummy
       thread/generic timer/unix video/emscripten hidapi)
else()
  list(APPEND parts audio/directsound audio/wasapi audio/winmm core/windows dynapi
       filesystem/windows haptic/windows hidapi joystick/hidapi joystick/virtual joystick/windows
       loadso/windows locale/windows misc/windows power/windows render/direct3d render/direct3d11
       render/direct3d12 render/opengl render/opengles2 sensor/windows thread/windows timer/windows
       video/dummy video/windows)
  # Told of a new SDK, SDL wants headers that MinGW lacks. Gamepads do not need them.
  file(WRITE ${generated}/winsdkver.h "")
  set(sdl_sources src/thread/generic/SDL_syscond.c)
  set(sdl_includes src/video/khronos)
  set(sdl_flag -DHAVE_LIBC)
  set(sdl_libs -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi -ldinput8)
endif()
list(TRANSFORM parts REPLACE ".+" "src/\\0/*.c")
library(sdl2 libsdl2 SOURCES ${parts} ${sdl_sources} HEADERS include/*.h
  INCLUDES include ${sdl_includes} DEFINES ${sdl_flag} CFLAGS ${sdl_flag}
  LIBS ${sdl_libs} LICENCE LICENSE.txt)

library(SDL2_image libsdl2-image SOURCES IMG*.c src/IMG*.c HEADERS SDL_image.h include/*.h
  INCLUDES . include NEEDS sdl2 LICENCE LICENSE.txt
  DEFINES USE_STBIMAGE LOAD_PNG LOAD_JPG LOAD_BMP LOAD_GIF LOAD_TGA SDL_IMAGE_USE_COMMON_BACKEND
          SDL_IMAGE_SAVE_PNG=1 SDL_IMAGE_SAVE_JPG=0)

library(SDL2_mixer libsdl2-mixer HEADERS include/*.h INCLUDES include src src/codecs NEEDS sdl2
  SOURCES src/*.c src/codecs/load_*.c src/codecs/mp3utils.c src/codecs/music_wav.c
          src/codecs/music_ogg_stb.c src/codecs/music_drmp3.c src/codecs/music_minimp3.c
          src/codecs/music_drflac.c
  DEFINES MUSIC_WAV MUSIC_OGG OGG_USE_STB MUSIC_MP3_DRMP3 MUSIC_MP3_MINIMP3 MUSIC_FLAC_DRFLAC
  LICENCE LICENSE.txt)

# ---- Text ----

file(WRITE ${generated}/modules.h [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, pcf_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, bdf_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
]])
set(parts autofit/autofit base/ftbase base/ftbbox base/ftbitmap base/ftdebug base/ftglyph base/ftinit
          base/ftmm base/ftstroke base/ftsystem bdf/bdf cff/cff gzip/ftgzip lzw/ftlzw pcf/pcf
          psaux/psaux pshinter/pshinter psnames/psnames raster/raster sfnt/sfnt smooth/smooth
          truetype/truetype)
list(TRANSFORM parts REPLACE ".+" "src/\\0.c")
library(freetype2 freetype SOURCES ${parts} INCLUDES include NEEDS zlib LICENCE docs/FTL.TXT
  DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<modules.h>")
install(DIRECTORY ${SOURCES}/freetype/include/ DESTINATION include)

library(SDL2_ttf libsdl2-ttf SOURCES SDL_ttf.c HEADERS SDL_ttf.h NEEDS sdl2 freetype2
  LICENCE LICENSE.txt)

library(harfbuzz harfbuzz SOURCES src/harfbuzz.cc HEADERS src/hb*.h NEEDS freetype2 LICENCE COPYING
  DEFINES HAVE_FREETYPE HB_LEAN HB_NO_AAT HB_NO_MT HB_NO_OT_FONT HB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR)
# So it needs no C++ library.
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics)

file(WRITE ${generated}/fribidi-config.h [[
#define FRIBIDI "fribidi"
#define FRIBIDI_NAME "GNU FriBidi"
#define FRIBIDI_BUGREPORT ""
#define FRIBIDI_VERSION "1"
#define FRIBIDI_INTERFACE_VERSION_STRING "4"
#define FRIBIDI_SIZEOF_INT 4
#define FRIBIDI_LIB_STATIC
]])
install(FILES ${generated}/fribidi-config.h DESTINATION include)
library(fribidi fribidi SOURCES lib/*.c HEADERS lib/fribidi*.h INCLUDES lib LICENCE COPYING
  DEFINES HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS)

# ---- Files ----

library(libcjson cjson SOURCES cJSON.c HEADERS cJSON.h DEFINES CJSON_HIDE_SYMBOLS ENABLE_LOCALES
  LICENCE LICENSE)

library(zlib zlib SOURCES adler32.c crc32.c inf*.c zutil.c HEADERS zlib.h zconf.h INCLUDES .
  LICENCE README)

library(libzstd libzstd SOURCES lib/common/*.c lib/decompress/*.c HEADERS lib/zstd*.h
  DEFINES ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_TRACE=0 LICENCE LICENSE)

file(WRITE ${generated}/expat_config.h [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
#ifndef _WIN32
#define XML_DEV_URANDOM
#endif
]])
library(expat expat SOURCES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
  HEADERS expat/lib/expat*.h DEFINES XML_STATIC LICENCE COPYING)

# ---- For the tool's prover, and for the tests; a page has neither ----

if(WIN32)
  file(WRITE ${generated}/config.h [[
#define PACKAGE_VERSION "2.4"
#define MAJOR_VERSION 2
#define MINOR_VERSION 4
]])
  library(bdd buddy SOURCES src/*.c HEADERS src/bdd.h LICENCE README)
  library(cmocka cmocka SOURCES src/cmocka.c HEADERS include/cmocka.h INCLUDES include
    DEFINES HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_GCC_THREAD_LOCAL_STORAGE)
endif()
