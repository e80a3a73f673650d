option(NQUEENS_NATS "Build the cluster if libnats 3.3 or later is there" ON)
if(NQUEENS_NATS)
  pkg_check_modules(NATS IMPORTED_TARGET GLOBAL libnats>=3.3)
endif()

target_sources(nqueens_server PRIVATE message.c)
if(TARGET PkgConfig::NATS)
  target_sources(nqueens_server PRIVATE
    broker.c broker_options.c dispatcher.c publisher.c stream_setup.c streams.c
    unit_slots.c worker_client.c)
  target_link_libraries(nqueens_server PUBLIC PkgConfig::NATS)
else()
  target_sources(nqueens_server PRIVATE without_nats.c)
  message(STATUS "The cluster is off. With libnats 3.3 or later, the program gains --nats and `worker`.")
endif()
