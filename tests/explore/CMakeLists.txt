add_library(test-explore-answers STATIC answers.c author.c)
# The fixtures are the story layer's; CMake finds the target although its folder comes later.
target_link_libraries(test-explore-answers PUBLIC test-story-fixtures hearsay-qa)

hearsay_tests(test-explore-answers)
if(TARGET hearsay-devtools)
  add_dependencies(test-explore-walking hearsay-demo)
  target_compile_definitions(test-explore-walking PRIVATE HAVE_DEMO)
endif()
