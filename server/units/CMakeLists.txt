target_sources(nqueens_server PRIVATE unit_runner.c)
