add_library(job_support STATIC job_support.c)
target_compile_options(job_support PRIVATE -Wall -O1)
target_link_libraries(job_support PUBLIC operating_support)

nqueens_http_test(jobs LIBRARIES job_support)
nqueens_http_test(job_access LIBRARIES job_support)
nqueens_http_test(job_fixture LIBRARIES job_support)

# The real program as it is without libnats, on a disk that stalls on request.
add_executable(nqueens_stalling
  ${PROJECT_SOURCE_DIR}/server/main.c ${PROJECT_SOURCE_DIR}/server/cluster/without_nats.c stalling_disk.c)
target_link_libraries(nqueens_stalling PRIVATE nqueens_server)
nqueens_http_test(job_store LIBRARIES job_support sqlite3)
add_dependencies(test_http_job_store nqueens_stalling)
target_compile_definitions(test_http_job_store PRIVATE
  STALLING_PROGRAM="$<TARGET_FILE:nqueens_stalling>" HAS_NATS=$<TARGET_EXISTS:PkgConfig::NATS>)
