# The sources are compiled once, for both the static and the shared library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ../base/*.c ../program/*.c ../compile/*.c)
add_library(hearsay-objects OBJECT ${sources})
set_target_properties(hearsay-objects PROPERTIES
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_include_directories(hearsay-objects PRIVATE .. ../include)
target_link_libraries(hearsay-objects PRIVATE hearsay::cjson)

add_library(hearsay STATIC $<TARGET_OBJECTS:hearsay-objects>)
add_library(hearsay::hearsay ALIAS hearsay)

if(WIN32)
  # A DLL's functions are marked for export, and those of the static library must not be.
  add_library(hearsay-shared SHARED ${sources})
  target_compile_definitions(hearsay-shared PRIVATE HEARSAY_BUILD_DLL)
  target_include_directories(hearsay-shared PRIVATE .. ../include)
  set_target_properties(hearsay-shared PROPERTIES PREFIX "")
  if(MSVC) # Its import library would have the static library's name.
    set_target_properties(hearsay-shared PROPERTIES ARCHIVE_OUTPUT_NAME hearsay-dll)
  endif()
elseif(EMSCRIPTEN)
  add_library(hearsay-shared STATIC $<TARGET_OBJECTS:hearsay-objects>) # It has no shared libraries.
else()
  add_library(hearsay-shared SHARED $<TARGET_OBJECTS:hearsay-objects>)
endif()
add_library(hearsay::shared ALIAS hearsay-shared)
string(REGEX MATCH "^[0-9]+" major ${version})
set_target_properties(hearsay-shared PROPERTIES
  EXPORT_NAME shared VERSION ${version} SOVERSION ${major})
if(NOT EMSCRIPTEN)
  set_target_properties(hearsay-shared PROPERTIES OUTPUT_NAME hearsay)
endif()
if(NOT HEARSAY_INSTALL)
  set_target_properties(hearsay-shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
# If cJSON is a static library, its names are not ours to export.
target_link_options(hearsay-shared PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=ALL>")

foreach(library hearsay hearsay-shared)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
  target_link_libraries(${library} PRIVATE hearsay::cjson $<$<PLATFORM_ID:Darwin>:iconv>)
endforeach()

# The rest of the engine links this instead, to see the private headers too.
add_library(hearsay-internal INTERFACE)
target_include_directories(hearsay-internal INTERFACE ..)
target_link_libraries(hearsay-internal INTERFACE hearsay hearsay::cjson)

add_custom_target(hearsay-drop-in
  COMMAND ${CMAKE_COMMAND} -DOUT=${PROJECT_BINARY_DIR}/drop-in
          -P ${PROJECT_SOURCE_DIR}/engine/cmake/drop-in.cmake
  VERBATIM)
