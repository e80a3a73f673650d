add_library(nqueens_core STATIC allocate.c blocking.c task.c wide_count.c
  dispatch/method.c dispatch/open.c)
set_target_properties(nqueens_core PROPERTIES OUTPUT_NAME nqueens C_VISIBILITY_PRESET hidden)
# Only include/ is installed. api/ and server/ also see internal/, and no other header of core/.
target_include_directories(nqueens_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(nqueens_core PRIVATE NQ_VERSION="${PROJECT_VERSION}")
target_link_libraries(nqueens_core PUBLIC m)
nqueens_strict_warnings(nqueens_core)

# The library with all of its headers, for the unit tests and benchmarks of its parts.
add_library(nqueens_core_private INTERFACE)
target_include_directories(nqueens_core_private INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nqueens_core_private INTERFACE nqueens_core)

# The fuzzers test parsers, so they do without these kernels, which are slow to compile.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT NQUEENS_FUZZ)
  set(x86_kernels ON)
  set(x86_kernels ON PARENT_SCOPE) # for the tests
endif()

add_subdirectory(board)
add_subdirectory(count)
add_subdirectory(search)
