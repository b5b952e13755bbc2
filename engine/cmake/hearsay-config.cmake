# find_package(hearsay) gives hearsay::hearsay, the static library, and hearsay::shared.
include("${CMAKE_CURRENT_LIST_DIR}/hearsay-cjson.cmake")
if(TARGET hearsay::cjson)
  include("${CMAKE_CURRENT_LIST_DIR}/hearsay-targets.cmake")
else()
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "${hearsay_cjson_advice}")
endif()
