cmake_minimum_required(VERSION 3.16)

file(STRINGS engine/dialogue/hearsay.h version_line REGEX "define HEARSAY_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(hearsay VERSION ${version} LANGUAGES C)

# Inside another project, only the library is built and only cJSON is needed.
set(top_level OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(top_level ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

option(HEARSAY_TOOL "Build the hearsay tool and the examples" ${top_level})
option(HEARSAY_GAME "Build hearsay-demo, which needs SDL2" ${top_level})
option(HEARSAY_TESTS "Build the tests, which need cmocka" OFF)
option(HEARSAY_OPTIONAL_LIBRARIES "Use the optional libraries that are installed" ON)
option(HEARSAY_WERROR "Treat warnings as errors" OFF)
set(HEARSAY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
if(top_level AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                      -Wmissing-prototypes -Wformat=2 -Wundef -Wvla
                      $<$<BOOL:${HEARSAY_WERROR}>:-Werror>)
endif()
if(HEARSAY_SANITIZE)
  add_compile_options(-fsanitize=${HEARSAY_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${HEARSAY_SANITIZE})
endif()

add_subdirectory(engine)
if(HEARSAY_GAME AND EXISTS ${PROJECT_SOURCE_DIR}/game/CMakeLists.txt)
  add_subdirectory(game)
endif()
if(HEARSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
