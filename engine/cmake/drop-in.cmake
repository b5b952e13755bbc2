# Joins the library into two files, hearsay.c and hearsay.h, to copy into any build:
#
#     cmake -DOUT=FOLDER -P engine/cmake/drop-in.cmake
#
# C text is full of semicolons, which CMake reads as lists: every use of it here is quoted.
cmake_minimum_required(VERSION 3.16)

if(NOT OUT)
  message(FATAL_ERROR "usage: cmake -DOUT=FOLDER -P drop-in.cmake")
endif()
get_filename_component(engine "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

# Adds a file to the global property `joined`, after any of our headers that it needs first.
function(join name)
  get_property(seen GLOBAL PROPERTY seen)
  if(name IN_LIST seen OR name STREQUAL "hearsay.h")
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY seen ${name})

  file(READ "${engine}/${name}" text)
  set(our_include "#include \"((base|program|compile|runtime)/[a-z0-9_/]+\\.h)\"[^\n]*\n+")
  while("${text}" MATCHES "${our_include}")
    set(header ${CMAKE_MATCH_1})
    string(REPLACE "${CMAKE_MATCH_0}" "" text "${text}")
    join(${header})
  endwhile()
  set_property(GLOBAL APPEND_STRING PROPERTY joined "\n// ======== ${name} ========\n\n${text}")
endfunction()

file(GLOB_RECURSE sources RELATIVE "${engine}" "${engine}/base/*.c" "${engine}/program/*.c"
     "${engine}/compile/*.c" "${engine}/runtime/*.c")
# It comes last, so that the macros of windows.h touch nothing else.
list(REMOVE_ITEM sources base/system.c)
foreach(source ${sources} base/system.c)
  join(${source})
endforeach()
get_property(text GLOBAL PROPERTY joined)

# Names that the files shared with each other become static, so they cannot clash with the host's.
string(REGEX REPLACE "\n([A-Za-z][A-Za-z0-9_ *]*[ *\n]hs_[a-z0-9_]+( =|[[(;]))" "\nHS_PRIVATE \\1"
       text "${text}")
string(REPLACE "\nHS_PRIVATE static inline " "\nHS_PRIVATE inline " text "${text}")
string(REGEX REPLACE "\nHS_PRIVATE (static|typedef) " "\n\\1 " text "${text}")
string(REPLACE "\nHS_PRIVATE extern " "\nHS_PRIVATE " text "${text}")

file(READ "${engine}/../LICENSE" license)
string(STRIP "${license}" license)
set(license "/*\n${license}\n*/\n\n")
file(READ "${engine}/include/hearsay.h" header)

file(WRITE "${OUT}/hearsay.h" "${license}${header}")
file(WRITE "${OUT}/hearsay.c" "${license}" [[
// hearsay.c: the whole dialogue library. Compile it as C11 or later, and link with cJSON.
// It is generated from base, program, compile and runtime in engine/; make changes there.

// This has to come before the first system header.
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "hearsay.h"

// Some private functions serve only Hearsay's own tools, and the compiler drops them.
#if defined(__GNUC__)
#define HS_PRIVATE static __attribute__((unused))
#else
#define HS_PRIVATE static
#endif
]] "${text}")
message(STATUS "Wrote hearsay.c and hearsay.h in ${OUT}")
