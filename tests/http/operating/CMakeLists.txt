add_library(operating_support STATIC inspect.c)
target_link_libraries(operating_support PUBLIC http_harness)

foreach(name load slow_clients shutdown logs)
  nqueens_http_test(${name} LIBRARIES operating_support)
endforeach()
# A sanitizer's own memory would hide the server's.
nqueens_http_test(memory LIBRARIES operating_support LABELS release)
# Each of these is a skip where its program or privilege is missing.
foreach(name promtool proxy pid_1)
  nqueens_http_test(${name} LIBRARIES operating_support LABELS release)
endforeach()

# The real program, with an allocator that fails on request.
add_executable(nqueens_failing ${PROJECT_SOURCE_DIR}/server/main.c failing_allocator.c)
target_link_libraries(nqueens_failing PRIVATE nqueens_server)
nqueens_test(http_allocation_failures SOURCES test_allocation_failures.c LIBRARIES operating_support)
add_dependencies(test_http_allocation_failures nqueens_failing)
target_compile_definitions(test_http_allocation_failures PRIVATE
  FAILING_PROGRAM="$<TARGET_FILE:nqueens_failing>")
set_tests_properties(http_allocation_failures PROPERTIES FIXTURES_REQUIRED replies)
