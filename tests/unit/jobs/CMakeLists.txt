nqueens_test(unit_table SOURCES test_unit_table.c LIBRARIES nqueens_server)
nqueens_test(message SOURCES test_message.c LIBRARIES nqueens_server)
nqueens_test(eta SOURCES test_eta.c LIBRARIES nqueens_server)
nqueens_test(store SOURCES test_store.c LIBRARIES nqueens_server)

nqueens_test(loaded_jobs SOURCES test_loaded_jobs.c LIBRARIES nqueens_server LABELS threads)
foreach(function counter_open counter_close counter_use_other_tuning start run)
  target_link_options(test_loaded_jobs PRIVATE -Wl,--wrap=nq_unit_${function})
endforeach()

# server/jobs/ and server/cluster/ meet only through server/units/. grep's status 1 means no match.
add_test(NAME jobs_and_cluster_are_apart WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/server
  COMMAND sh -c [[grep -rn '#include.*cluster/' jobs units
                  test $? = 1 || exit 1
                  grep -rn '#include.*jobs/' cluster units
                  test $? = 1]])
