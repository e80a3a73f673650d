target_sources(nqueens_server PRIVATE unit.c unit_runner.c)
