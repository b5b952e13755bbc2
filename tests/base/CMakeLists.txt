hearsay_tests(hearsay-cli)
# Lets the test fill the disk at any byte.
target_link_options(test-base-files PRIVATE -Wl,--wrap=write)
