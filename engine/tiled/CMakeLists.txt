file(GLOB sources CONFIGURE_DEPENDS *.c)

add_library(hearsay-tiled STATIC ${sources})
target_link_libraries(hearsay-tiled PUBLIC hearsay-cli $<$<NOT:$<BOOL:${MSVC}>>:m>)
hearsay_use_optional(hearsay-tiled zlib HS_HAVE_ZLIB)
hearsay_use_optional(hearsay-tiled libzstd HS_HAVE_ZSTD)
hearsay_use_optional(hearsay-tiled expat HS_HAVE_EXPAT)
