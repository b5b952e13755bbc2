# What `cpack` makes of the installed files: a .tar.gz and, where dpkg is present, a .deb.
set(CPACK_GENERATOR TGZ)
find_program(HEARSAY_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(HEARSAY_SHLIBDEPS)
if(HEARSAY_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_VENDOR "The Hearsay authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "small role-playing game and the dialogue engine inside it")
set(CPACK_PACKAGE_DESCRIPTION "hearsay-demo is the game. hearsay plays, checks and explores stories in a
terminal. libhearsay is a C library for branching dialogue with flags, dice
checks and saves that survive edits.")
set(CPACK_PACKAGE_FILE_NAME hearsay-${version}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
# Whatever the packager's umask, everyone must be able to enter the folders.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "graphviz, gettext, tiled")
# dpkg-shlibdeps finds the libraries. hearsay.pc and the CMake package also need cJSON's own, and
# Unifont draws the story's Chinese.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libcjson-dev)
if(HEARSAY_GAME)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", fonts-unifont")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xfonts-wqy, fonts-dejavu-core, fonts-noto-core")
endif()

include(CPack)
