add_library(job_watch STATIC watch.c)
target_compile_options(job_watch PRIVATE -Wall -O1)
target_link_libraries(job_watch PUBLIC operating_support)

nqueens_http_test(jobs LIBRARIES job_watch)
nqueens_http_test(job_access LIBRARIES job_watch)
nqueens_http_test(job_fixture LIBRARIES job_watch)

# The real program as it is without libnats, on a disk that stalls on request.
add_executable(nqueens_stalling
  ${PROJECT_SOURCE_DIR}/server/main.c ${PROJECT_SOURCE_DIR}/server/cluster/absent.c stalling_disk.c)
target_link_libraries(nqueens_stalling PRIVATE nqueens_server)
nqueens_http_test(job_store LIBRARIES job_watch sqlite3)
add_dependencies(test_http_job_store nqueens_stalling)
target_compile_definitions(test_http_job_store PRIVATE
  STALLING_PROGRAM="$<TARGET_FILE:nqueens_stalling>" HAS_NATS=$<TARGET_EXISTS:PkgConfig::NATS>)
