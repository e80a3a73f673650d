nqueens_test(ledger SOURCES test_ledger.c LIBRARIES nqueens_server)
nqueens_test(message SOURCES test_message.c LIBRARIES nqueens_server)
nqueens_test(pace SOURCES test_pace.c LIBRARIES nqueens_server)
nqueens_test(store SOURCES test_store.c LIBRARIES nqueens_server)

nqueens_fuzzer(message SOURCES fuzz_message.c ${PROJECT_SOURCE_DIR}/server/cluster/message.c
  LIBRARIES nqueens_api CORPUS corpus OPTIONS -max_len=600)
target_include_directories(fuzz_message PRIVATE ${PROJECT_SOURCE_DIR}/server)
