pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)

add_library(nqueens_server STATIC
  budget.c
  cache.c
  commands/count.c
  commands/healthcheck.c
  commands/serve.c
  commands/worker.c
  http/clients.c
  http/daemon.c
  http/exchange.c
  http/files.c
  http/intake.c
  http/job_routes.c
  http/questions.c
  http/response.c
  http/routes.c
  http/status.c
  http/stream.c
  log.c
  machine.c
  metrics.c
  option_table.c
  options.c
  pool.c
  schedule.c
  service.c
  process/timed_join.c
  signals.c
  sockets.c)
target_include_directories(nqueens_server PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nqueens_server PUBLIC
  nqueens_api PkgConfig::MICROHTTPD PkgConfig::SQLITE Threads::Threads)
nqueens_strict_warnings(nqueens_server)
add_subdirectory(units)
add_subdirectory(jobs)
add_subdirectory(cluster)

add_executable(nqueens main.c)
set_target_properties(nqueens PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(nqueens PRIVATE nqueens_server)
nqueens_strict_warnings(nqueens)
