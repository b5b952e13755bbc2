add_library(test-story-fixtures STATIC fixtures.c)
target_link_libraries(test-story-fixtures PUBLIC test-support hearsay-replay)
add_dependencies(test-story-fixtures hearsay-tool)

hearsay_tests(test-story-fixtures)
