target_sources(nqueens_core PRIVATE conflicts.c writer.c)
