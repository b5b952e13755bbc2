hearsay_tests()
