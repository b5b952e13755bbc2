# Someone else's project, which tests/install/run builds in several ways.
cmake_minimum_required(VERSION 3.16)
project(consumer LANGUAGES ${LANGUAGE})

if(OWN_CJSON)
  add_subdirectory(${OWN_CJSON} cjson)
endif()

set(settings CMAKE_BUILD_TYPE CMAKE_C_FLAGS CMAKE_C_STANDARD CMAKE_EXPORT_COMPILE_COMMANDS
             CMAKE_INSTALL_LIBDIR CMAKE_PROJECT_VERSION CMAKE_RUNTIME_OUTPUT_DIRECTORY
             BUILD_SHARED_LIBS BUILD_TESTING)
foreach(name ${settings})
  set(before_${name} "${${name}}")
endforeach()

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(hearsay GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(hearsay)
elseif(SUBDIRECTORY)
  add_subdirectory(${SUBDIRECTORY} hearsay)
else()
  find_package(hearsay 1.0 REQUIRED)
  find_package(hearsay REQUIRED) # Two parts of a project may both ask.
endif()

foreach(name ${settings})
  if(NOT "${${name}}" STREQUAL "${before_${name}}")
    message(FATAL_ERROR "Hearsay changed ${name} to '${${name}}'")
  endif()
endforeach()
foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS)
  get_directory_property(ours ${property})
  get_target_property(theirs hearsay::hearsay INTERFACE_${property})
  if(ours OR theirs)
    message(FATAL_ERROR "Hearsay added ${property}: ${ours} ${theirs}")
  endif()
endforeach()

if(LANGUAGE STREQUAL CXX)
  set(source main.cpp)
else()
  set(source minimal.c)
endif()
add_executable(static ${source})
target_link_libraries(static PRIVATE hearsay::hearsay)
add_executable(shared EXCLUDE_FROM_ALL ${source})
target_link_libraries(shared PRIVATE hearsay::shared)
