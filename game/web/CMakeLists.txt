# player.html: the game as one page that still lacks its files, which `hearsay export` adds.
add_executable(player web.c)
target_link_libraries(player PRIVATE hearsay-devtools)

file(READ web.h header)
string(REGEX MATCHALL "web_[a-z_]+\\(" functions "${header}")
list(TRANSFORM functions REPLACE "(.+)\\(" "_\\1")
string(JOIN "," functions ${functions} _malloc _free) # SDL's own scripts use the last two.
file(GENERATE OUTPUT for-sdl.txt CONTENT "$autoResumeAudioContext\n$dynCall\n") # And these.

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(scripts ${here}/storage.js ${here}/review.js ${here}/page.js)
set_target_properties(player PROPERTIES SUFFIX .html LINK_DEPENDS "${here}/shell.html;${scripts}")
list(TRANSFORM scripts PREPEND --pre-js=)
target_link_options(player PRIVATE --no-entry --shell-file=${here}/shell.html ${scripts}
  -sSINGLE_FILE -sMINIFY_HTML=0 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
  -sINITIAL_MEMORY=64MB -sEXPORTED_FUNCTIONS=${functions} -sEXPORTED_RUNTIME_METHODS=ccall
  -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=@${CMAKE_CURRENT_BINARY_DIR}/for-sdl.txt)
