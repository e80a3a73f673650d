add_library(nqueens_core STATIC allocate.c blocking.c task.c wide_count.c
  dispatch/method.c dispatch/open.c)
set_target_properties(nqueens_core PROPERTIES OUTPUT_NAME nqueens)
# Only include/ is installed. The headers beside the sources serve this project's other layers.
target_include_directories(nqueens_core PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_definitions(nqueens_core PRIVATE NQ_VERSION="${PROJECT_VERSION}")
target_link_libraries(nqueens_core PUBLIC m)
nqueens_strict_warnings(nqueens_core)

add_subdirectory(board)
add_subdirectory(count)
add_subdirectory(search)
