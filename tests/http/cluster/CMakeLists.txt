if(NOT TARGET PkgConfig::NATS)
  add_test(NAME http_cluster COMMAND sh -c "exit 77")
  set_tests_properties(http_cluster PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

add_library(cluster_rig STATIC rig.c)
target_compile_options(cluster_rig PRIVATE -Wall -O1)
target_link_libraries(cluster_rig PUBLIC job_watch PkgConfig::NATS)

# Each is a skip without nats-server.
foreach(name cluster_faults cluster_trust cluster_broker)
  nqueens_http_test(${name} LIBRARIES cluster_rig)
endforeach()
nqueens_http_test(cluster_waits SOURCES slow_link.c LIBRARIES cluster_rig LABELS release)
