pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

add_subdirectory(assets)

add_library(nqueens_api STATIC
  $<TARGET_OBJECTS:nqueens_assets>
  reply/buffer.c
  request/cursor.c
  job.c
  job_access.c
  reply/json.c
  request/json_body.c
  request/parameters.c
  routes/verify.c
  reply/error.c
  request/problem.c
  work/question.c
  reply/reply.c
  request/request.c
  routes/solutions.c
  routes/solve/solve.c
  routes/solve/reply.c
  routes/solve/request.c
  work/task_runner.c
  request/squares.c
  text/span.c
  routes/trace.c
  work/work.c)
target_include_directories(nqueens_api PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nqueens_api PUBLIC nqueens_core PkgConfig::CJSON)
nqueens_strict_warnings(nqueens_api)

add_subdirectory(notation)
