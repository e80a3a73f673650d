nqueens_test(ledger SOURCES test_ledger.c LIBRARIES nqueens_server)
nqueens_test(message SOURCES test_message.c LIBRARIES nqueens_server)
nqueens_test(pace SOURCES test_pace.c LIBRARIES nqueens_server)
nqueens_test(store SOURCES test_store.c LIBRARIES nqueens_server)
