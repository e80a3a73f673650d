add_library(job_watch STATIC watch.c)
target_compile_options(job_watch PRIVATE -Wall -O1)
target_link_libraries(job_watch PUBLIC operating_support)

nqueens_http_test(jobs LIBRARIES job_watch)
nqueens_http_test(job_access LIBRARIES job_watch)
