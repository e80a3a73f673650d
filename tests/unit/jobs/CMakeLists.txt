nqueens_test(unit_table SOURCES test_unit_table.c LIBRARIES nqueens_server)
nqueens_test(message SOURCES test_message.c LIBRARIES nqueens_server)
nqueens_test(eta SOURCES test_eta.c LIBRARIES nqueens_server)
nqueens_test(store SOURCES test_store.c LIBRARIES nqueens_server)
