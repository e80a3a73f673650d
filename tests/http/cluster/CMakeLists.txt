if(NOT TARGET PkgConfig::NATS)
  add_test(NAME http_cluster COMMAND sh -c "exit 77")
  set_tests_properties(http_cluster PROPERTIES LABELS tools SKIP_RETURN_CODE 77)
  return()
endif()

add_library(cluster_support STATIC cluster_support.c tcp_proxy.c)
target_compile_options(cluster_support PRIVATE -Wall -O1)
target_link_libraries(cluster_support PUBLIC job_support PkgConfig::NATS)

# Each is a skip without nats-server.
foreach(name cluster_faults cluster_trust cluster_broker)
  nqueens_http_test(${name} LIBRARIES cluster_support LABELS tools)
endforeach()
foreach(name cluster_waits cluster_reconnect cluster_limits)
  nqueens_http_test(${name} LIBRARIES cluster_support LABELS release tools)
endforeach()
