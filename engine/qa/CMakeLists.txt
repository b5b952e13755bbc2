file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

add_library(hearsay-qa STATIC ${sources})
target_link_libraries(hearsay-qa PUBLIC hearsay-replay hearsay-cli)

# report.c includes the report's style sheet, without its comment lines, as a list of bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/style.css)
file(READ report/style.css style)
string(REGEX REPLACE "/\\*[^\n]*\\*/\n" "" style "${style}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/style.css "${style}")
file(READ ${CMAKE_CURRENT_BINARY_DIR}/style.css style HEX)
string(REGEX REPLACE "(..)" "0x\\1," style "${style}")
file(GENERATE OUTPUT style.css.inc CONTENT "${style}\n")
target_include_directories(hearsay-qa PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
