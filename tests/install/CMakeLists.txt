foreach(way prefix package)
  add_test(NAME install_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh
                                       ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  # Both write the build's install manifest.
  set_tests_properties(install_${way} PROPERTIES
    LABELS release RESOURCE_LOCK install SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
