# Chooses the library that is installed, and names its target in `installed_library`. The program
# also calls functions that nqueens.h does not declare, so it always links the static nqueens_core.

# Raise this when a structure in nqueens.h changes. The test `soname` fails until you do.
set(NQUEENS_SOVERSION 1)

if(BUILD_SHARED_LIBS)
  set(installed_library nqueens_shared)
  add_library(nqueens_shared SHARED $<TARGET_OBJECTS:nqueens_core>)
  add_dependencies(nqueens_shared nqueens_core)
  target_link_libraries(nqueens_shared PRIVATE m)
  target_include_directories(nqueens_shared
    INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
  set_target_properties(nqueens_shared PROPERTIES
    OUTPUT_NAME nqueens SOVERSION ${NQUEENS_SOVERSION} LINKER_LANGUAGE C)
else()
  set(installed_library nqueens_core)
endif()
