# Defines the target hearsay::cjson from the first of these that is there: the project's own
# `cjson` target, cJSON's CMake package, pkg-config, or a bare header and library. Both the build
# and the installed package read this file.

set(hearsay_cjson_advice "Hearsay needs cJSON. Install 1.7.13 or later (libcjson-dev on Debian and Ubuntu), \
add its prefix to CMAKE_PREFIX_PATH, or define a target named cjson first.")

function(hearsay_find_cjson)
  if(NOT TARGET cjson)
    find_package(cJSON CONFIG QUIET)
  endif()

  if(TARGET cjson)
    set(library cjson)
    # Built from source, cJSON's own target does not say where its header is.
    set(source "")
    get_target_property(type cjson TYPE)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      get_target_property(source cjson SOURCE_DIR)
    endif()
    set(headers "")
    if(source AND EXISTS "${source}/cJSON.h")
      set(headers "${source}")
    endif()
  else()
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
      pkg_check_modules(HEARSAY_CJSON_PC QUIET libcjson)
    endif()
    find_path(HEARSAY_CJSON_INCLUDE_DIR cJSON.h PATH_SUFFIXES cjson
              HINTS ${HEARSAY_CJSON_PC_INCLUDE_DIRS})
    find_library(HEARSAY_CJSON_LIBRARY cjson HINTS ${HEARSAY_CJSON_PC_LIBRARY_DIRS})
    if(NOT HEARSAY_CJSON_INCLUDE_DIR OR NOT HEARSAY_CJSON_LIBRARY)
      return()
    endif()
    set(library "${HEARSAY_CJSON_LIBRARY}")
    set(headers "${HEARSAY_CJSON_INCLUDE_DIR}")
  endif()

  foreach(found "${cJSON_VERSION}" "${HEARSAY_CJSON_PC_VERSION}")
    if(found AND found VERSION_LESS 1.7.13)
      set(hearsay_cjson_advice "Hearsay needs cJSON 1.7.13 or later, not ${found}." PARENT_SCOPE)
      return()
    endif()
  endforeach()

  add_library(hearsay::cjson INTERFACE IMPORTED)
  set_target_properties(hearsay::cjson PROPERTIES
    INTERFACE_LINK_LIBRARIES "${library}" INTERFACE_INCLUDE_DIRECTORIES "${headers}")
endfunction()

if(NOT TARGET hearsay::cjson)
  hearsay_find_cjson()
endif()
