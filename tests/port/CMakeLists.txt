hearsay_tests()
add_dependencies(test-port-export hearsay-tool)
