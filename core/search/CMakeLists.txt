target_sources(nqueens_core PRIVATE trace.c)
target_sources(nqueens_core PRIVATE
  backtrack.c cover.c decide.c grid.c ordered.c survey.c sweep.c walk.c)
