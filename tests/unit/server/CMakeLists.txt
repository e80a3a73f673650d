nqueens_test(cache SOURCES test_cache.c LIBRARIES nqueens_server)
nqueens_test(machine SOURCES test_machine.c LIBRARIES nqueens_server)
nqueens_test(pool SOURCES test_pool.c LIBRARIES nqueens_server LABELS threads)
nqueens_test(scheduler SOURCES test_scheduler.c LIBRARIES nqueens_server)
