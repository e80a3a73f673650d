target_sources(nqueens_server PRIVATE
  ${PROJECT_SOURCE_DIR}/api/routes/jobs/jobs.c
  audit.c
  eta.c
  job_scheduler.c
  jobs.c
  running_job.c
  store/open.c
  store/sql.c
  store/store.c
  unit_queue.c
  unit_table.c
  worker_set.c)
