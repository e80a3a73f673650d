target_sources(nqueens_core PRIVATE
  box.c cost.c counter.c geometry.c itinerary.c kernel.c kernels/portable.c lanes.c match.c phases.c
  placements.c plan.c probes.c products.c rings.c shapes.c split.c stops.c strips.c symmetric.c
  tree.c unit_counter.c)

# The kernels use vector types, and GCC makes their scalar look-ups slower by vectorising those too.
set(portable -fno-tree-vectorize)
set(kernels portable)

# Only these files may use newer instructions. kernel.c asks the CPU before it hands one out.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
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
