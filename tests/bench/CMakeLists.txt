add_executable(bench_plain plain.c)
nqueens_strict_warnings(bench_plain)
