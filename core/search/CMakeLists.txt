target_sources(nqueens_core PRIVATE trace.c)
target_sources(nqueens_core PRIVATE
  backtrack.c counting.c cover.c crowding.c decide.c grid.c jump.c local.c
  one.c ordered.c survey.c sweep.c tally.c walk.c)
