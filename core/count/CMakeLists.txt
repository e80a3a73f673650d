target_sources(nqueens_core PRIVATE symmetric.c)
target_sources(nqueens_core PRIVATE
  box.c cost.c counter.c geometry.c kernel.c kernel_portable.c lanes.c match.c placements.c plan.c
  split.c unit_counter.c)

# Only these files may use newer instructions. kernel.c asks the CPU before it hands one out.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_sources(nqueens_core PRIVATE kernel_avx2.c kernel_avx512.c kernel_avx512_bitalg.c)
  target_compile_definitions(nqueens_core PRIVATE NQ_X86_KERNELS)
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512 ${avx2} -mavx512f -mavx512bw)
  set(avx512_bitalg ${avx512} -mavx512bitalg)
  foreach(kernel avx2 avx512 avx512_bitalg)
    set_source_files_properties(kernel_${kernel}.c TARGET_DIRECTORY nqueens_core
                                PROPERTIES COMPILE_OPTIONS "${${kernel}}")
  endforeach()
endif()
