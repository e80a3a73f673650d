target_sources(nqueens_core PRIVATE conflicts.c problem.c symmetry.c)
