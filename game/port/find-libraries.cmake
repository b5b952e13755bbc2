# Makes a cross build find the libraries in HEARSAY_LIBRARIES, and none of this machine's own.
set(ENV{PKG_CONFIG_LIBDIR} ${HEARSAY_LIBRARIES}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
set(CMAKE_FIND_ROOT_PATH ${HEARSAY_LIBRARIES})
set(CMAKE_PREFIX_PATH /)
