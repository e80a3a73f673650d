nqueens_test(trace SOURCES test_trace.c LIBRARIES nqueens_core LABELS unit)

add_library(search_harness STATIC harness.c ${PROJECT_SOURCE_DIR}/tests/support/naive.c)
target_include_directories(search_harness PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(search_harness PUBLIC nqueens_core PkgConfig::CMOCKA)
nqueens_test(listing SOURCES test_listing.c LIBRARIES search_harness LABELS unit)
