target_sources(nqueens_core PRIVATE conflicts.c)
target_sources(nqueens_core PRIVATE problem.c symmetry.c)
