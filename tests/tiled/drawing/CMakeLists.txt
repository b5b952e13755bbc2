hearsay_tests(test-maps hearsay-platform)
