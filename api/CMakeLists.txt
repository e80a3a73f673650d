pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

add_subdirectory(assets)

add_library(nqueens_api STATIC
  $<TARGET_OBJECTS:nqueens_assets>
  buffer.c
  cursor.c
  job.c
  job_access.c
  json.c
  json_body.c
  parameters.c
  placement.c
  problem.c
  puzzle.c
  question.c
  reply.c
  request.c
  solutions.c
  solve.c
  solve_reply.c
  solve_request.c
  solver.c
  squares.c
  text.c
  trace_page.c
  work.c)
target_include_directories(nqueens_api PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nqueens_api PUBLIC nqueens_core PkgConfig::CJSON)
nqueens_strict_warnings(nqueens_api)

add_subdirectory(notation)
