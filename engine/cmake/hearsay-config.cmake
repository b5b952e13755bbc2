# find_package(hearsay) gives hearsay::hearsay, the static library, and hearsay::shared.
include("${CMAKE_CURRENT_LIST_DIR}/hearsay-cjson.cmake")
if(TARGET hearsay::cjson)
  # Found through a link such as /lib -> /usr/lib, the prefix would be taken to be /.
  get_filename_component(hearsay_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  include("${hearsay_folder}/hearsay-targets.cmake")
  unset(hearsay_folder)
else()
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "${hearsay_cjson_advice}")
endif()
