hearsay_tests(hearsay-qa)
