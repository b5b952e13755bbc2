add_library(test-yarn-scripts STATIC scripts.c)
target_link_libraries(test-yarn-scripts PUBLIC test-support hearsay-story)
add_dependencies(test-yarn-scripts hearsay-tool)

hearsay_tests(test-yarn-scripts)
