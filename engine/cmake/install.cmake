# What `cmake --install` copies. The files find each other by relative paths, so the prefix can be
# chosen at that time, and moved afterwards.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(here ${CMAKE_CURRENT_LIST_DIR})
set(data_folder ${CMAKE_INSTALL_DATADIR}/hearsay)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hearsay)
# CMAKE_INSTALL_DOCDIR would be named after a parent project.
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/hearsay)

# ---- The library ----

install(TARGETS hearsay hearsay-shared EXPORT hearsay-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES engine/include/hearsay.h TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/hearsay-config-version.cmake
  VERSION ${version} COMPATIBILITY SameMajorVersion)
install(EXPORT hearsay-targets NAMESPACE hearsay:: DESTINATION ${package_folder})
install(FILES ${here}/hearsay-config.cmake ${here}/hearsay-cjson.cmake
              ${PROJECT_BINARY_DIR}/hearsay-config-version.cmake
        DESTINATION ${package_folder})

# pkg-config refuses a package that requires a module which it does not know.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(HEARSAY_CJSON_PC QUIET libcjson)
endif()
if(HEARSAY_CJSON_PC_FOUND)
  set(cjson_line "Requires.private: libcjson")
else()
  set(cjson_line "Libs.private: -lcjson")
endif()
file(RELATIVE_PATH libdir_to_includedir
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${here}/hearsay.pc.in hearsay.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hearsay.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- The manual ----

if(top_level)
  install(DIRECTORY docs DESTINATION ${doc_folder})
  install(FILES README.md DESTINATION ${doc_folder})
  # Programs read these, and small systems leave out share/doc.
  install(DIRECTORY docs/schema engine/examples DESTINATION ${data_folder}
          PATTERN CMakeLists.txt EXCLUDE)
endif()

# ---- The programs ----

if(HEARSAY_TOOL)
  install(TARGETS hearsay-tool)
  # What `hearsay export` puts in a page, if `game/build web` has made it.
  install(DIRECTORY build-web/player DESTINATION ${data_folder} OPTIONAL)
endif()
if(HEARSAY_GAME)
  install(TARGETS hearsay-demo)
  install(DIRECTORY maps assets DESTINATION ${data_folder}
          REGEX "/(__pycache__|glyphs\\.txt|kerning\\.txt|[^/]*\\.(py|tiled-session))$" EXCLUDE)
  install(FILES ${here}/hearsay.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
  install(FILES assets/ui/icon.png RENAME hearsay.png
          DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/32x32/apps)
endif()
