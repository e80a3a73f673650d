nqueens_fuzzer(reader SOURCES fuzz_reader.c LIBRARIES nqueens_api CORPUS corpus/reader
  OPTIONS -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict -max_len=600)
nqueens_fuzzer(request SOURCES fuzz_request.c run_question.c LIBRARIES nqueens_api CORPUS corpus/request
  OPTIONS -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict -max_len=600)
nqueens_fuzzer(grade SOURCES fuzz_grade.c run_question.c LIBRARIES nqueens_api CORPUS corpus/grade
  OPTIONS -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict -max_len=600)
nqueens_fuzzer(cursor SOURCES fuzz_cursor.c run_question.c LIBRARIES nqueens_api CORPUS corpus/cursor
  OPTIONS -max_len=600)
nqueens_fuzzer(message SOURCES fuzz_message.c ${PROJECT_SOURCE_DIR}/server/cluster/message.c
  ${PROJECT_SOURCE_DIR}/server/units/unit.c
  LIBRARIES nqueens_api CORPUS corpus/message OPTIONS -max_len=600)
target_include_directories(fuzz_message PRIVATE ${PROJECT_SOURCE_DIR}/server)
