target_sources(nqueens_core PRIVATE
  box_cost.c box_counter.c count_task.c plan_cost.c recount.c tuning.c unit_counter.c
  kernels/dispatch.c kernels/portable.c
  lists/branch_choice.c lists/lanes.c lists/placements.c lists/probes.c lists/tree.c
  match/images.c match/matcher.c match/products.c match/tile_order.c
  plan/geometry.c plan/rings.c plan/split.c plan/symmetric.c plan/units.c)

# The kernels use vector types, and GCC makes their scalar look-ups slower by vectorising those too.
set(portable -fno-tree-vectorize)
if(NQUEENS_SANITIZE STREQUAL "thread")
  # A kernel touches only the memory of its piece, whose hand-over the code around it shows.
  list(APPEND portable -fno-sanitize=thread)
elseif(NQUEENS_SANITIZE) # with a check on every access, the unrolled loops take minutes to compile
  list(APPEND portable -DNQ_NO_UNROLLING)
endif()
set(kernels portable)

# Only these files may use newer instructions. dispatch.c asks the CPU before it hands one out.
if(x86_kernels)
  target_sources(nqueens_core PRIVATE kernels/avx2.c kernels/avx512.c kernels/avx512_bitalg.c)
  target_compile_definitions(nqueens_core PRIVATE NQ_X86_KERNELS)
  set(avx2 ${portable} -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512 ${avx2} -mavx512f -mavx512bw)
  set(avx512_bitalg ${avx512} -mavx512bitalg)
  list(APPEND kernels avx2 avx512 avx512_bitalg)
endif()

foreach(kernel IN LISTS kernels)
  set_source_files_properties(kernels/${kernel}.c TARGET_DIRECTORY nqueens_core
                              PROPERTIES COMPILE_OPTIONS "${${kernel}}")
endforeach()

# The plain version is for readers and tests.
add_library(nqueens_count_reference STATIC EXCLUDE_FROM_ALL reference.c)
target_link_libraries(nqueens_count_reference PUBLIC nqueens_core_private)
nqueens_strict_warnings(nqueens_count_reference)
