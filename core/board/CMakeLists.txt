target_sources(nqueens_core PRIVATE conflicts.c writer.c)
target_sources(nqueens_core PRIVATE problem.c symmetry.c)
target_sources(nqueens_core PRIVATE
  reader.c reading/captions.c reading/cells.c reading/clues.c reading/doubts.c reading/fen.c
  reading/grid.c reading/layout.c reading/list.c reading/plain_text.c reading/quotes.c
  reading/refusals.c reading/result.c reading/squares.c reading/survey.c reading/tokens.c)
