cmake_minimum_required(VERSION 3.16)

file(STRINGS engine/include/hearsay.h version_line REGEX "define HEARSAY_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")

# Inside another project, only the library is built and only cJSON is needed.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(top_level OFF)
  project(hearsay LANGUAGES C) # A VERSION here would become that of a parent that has none.
else()
  set(top_level ON)
  project(hearsay VERSION ${version} LANGUAGES C)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

option(HEARSAY_TOOL "Build the hearsay tool and the examples" ${top_level})
option(HEARSAY_GAME "Build hearsay-demo, which needs SDL2" ${top_level})
option(HEARSAY_INSTALL "Add the rules for cmake --install" ${top_level})
option(HEARSAY_TESTS "Build the tests, which need cmocka and the tool" OFF)
option(HEARSAY_OPTIONAL_LIBRARIES "Use the optional libraries that are installed" ON)
option(HEARSAY_WERROR "Treat warnings as errors" OFF)
set(HEARSAY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
if(top_level AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                      -Wmissing-prototypes -Wformat=2 -Wundef -Wvla
                      $<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion> # Constants are enums.
                      $<$<BOOL:${MINGW}>:-Wno-float-conversion> # Its isfinite() sets it off.
                      $<$<BOOL:${HEARSAY_WERROR}>:-Werror>)
endif()
if(HEARSAY_SANITIZE)
  add_compile_options(-fsanitize=${HEARSAY_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${HEARSAY_SANITIZE})
endif()

if(HEARSAY_TOOL OR HEARSAY_GAME)
  # The way from a program to its data is relative, so that an install can be moved.
  include(GNUInstallDirs)
  file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/hearsay)
  set(hearsay_data_paths INSTALLED_DATA="${data}"
      SOURCE_TREE="$<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:${PROJECT_SOURCE_DIR}>")
  if(MINGW)
    enable_language(RC)
  endif()
endif()

add_subdirectory(engine)
if(HEARSAY_GAME)
  add_subdirectory(game)
endif()
if(HEARSAY_INSTALL)
  include(engine/cmake/install.cmake)
  if(top_level)
    include(engine/cmake/package.cmake)
  endif()
endif()
if(HEARSAY_TESTS)
  if(NOT HEARSAY_TOOL)
    message(FATAL_ERROR "HEARSAY_TESTS needs HEARSAY_TOOL, since many tests run the tool")
  endif()
  enable_testing()
  add_subdirectory(tests)
endif()
