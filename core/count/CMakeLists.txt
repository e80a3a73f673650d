target_sources(nqueens_core PRIVATE symmetric.c)
