target_sources(nqueens_core PRIVATE trace.c)
