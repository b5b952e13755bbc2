file(GLOB sources CONFIGURE_DEPENDS *.c)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/(process|terminal)\\.c$")
else()
  list(FILTER sources EXCLUDE REGEX "_windows\\.c$")
endif()

add_library(hearsay-cli STATIC ${sources})
target_link_libraries(hearsay-cli PUBLIC hearsay-internal)
target_compile_definitions(hearsay-cli PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)

# Makes a Windows program's arguments and file names UTF-8, and its window crisp on dense screens.
function(hearsay_add_manifest target)
  if(MINGW)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine/cli/windows.rc)
  elseif(WIN32)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine/cli/windows.manifest)
  endif()
endfunction()
