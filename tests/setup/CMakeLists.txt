add_test(NAME setup-packages COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/packages.sh)
