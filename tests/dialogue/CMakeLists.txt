find_package(Threads REQUIRED)

add_library(test-stage STATIC stage.c random_config.c)
target_link_libraries(test-stage PUBLIC test-support)
hearsay_tests(test-stage Threads::Threads)
hearsay_add_manifest(test-dialogue-loading) # It makes a file with a Cyrillic name.
if(HEARSAY_SANITIZE)
  target_compile_definitions(test-dialogue-limits PRIVATE SANITIZED)
endif()
