target_sources(nqueens_server PRIVATE
  crew.c
  errand.c
  foreman.c
  jobs.c
  keeper.c
  ledger.c
  ledger_entry.c
  pace.c
  patience.c
  roster.c
  sql.c
  store.c
  store_open.c
  unit_queue.c)
