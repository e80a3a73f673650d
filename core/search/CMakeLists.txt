target_sources(nqueens_core PRIVATE
  enumerator.c
  exact_cover.c
  reduced_board.c
  tree_size.c
  counting/cheaper_method.c
  counting/cover_count.c
  counting/parallel_count.c
  counting/subcount.c
  find_one/local_search.c
  find_one/one_task.c
  find_one/restarting_search.c
  lesson/backtrackers.c
  lesson/dead_corner.c
  lesson/trace.c
  listing/last_rows.c
  listing/offset_jump.c
  listing/ordered_search.c)
