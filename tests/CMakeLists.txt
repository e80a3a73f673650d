pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# nqueens_test(NAME SOURCES file... [LIBRARIES target...] [LABELS label...])
# A cmocka program. It exits with 77 when it cannot run on this machine, which CTest shows as a skip.
function(nqueens_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(test_${name} PRIVATE -Wall -O1)
  target_link_libraries(test_${name} PRIVATE ${TEST_LIBRARIES} PkgConfig::CMOCKA Threads::Threads)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}" SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

add_subdirectory(unit/board)
add_subdirectory(unit/count)
add_subdirectory(unit/search)
add_subdirectory(bench)
