add_executable(bench_plain plain.c)
nqueens_strict_warnings(bench_plain)

add_executable(bench_search search.c)
target_link_libraries(bench_search PRIVATE nqueens_core)
nqueens_strict_warnings(bench_search)
