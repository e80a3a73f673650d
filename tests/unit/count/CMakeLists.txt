nqueens_test(symmetric SOURCES test_symmetric.c LIBRARIES nqueens_core_private LABELS unit)
nqueens_test(reference SOURCES test_reference.c LIBRARIES nqueens_count_reference LABELS unit release)
nqueens_test(count_task SOURCES test_count_task.c LIBRARIES nqueens_core_private LABELS unit)
nqueens_test(plan SOURCES test_plan.c LIBRARIES nqueens_core_private LABELS unit)
nqueens_test(spread SOURCES test_spread.c LIBRARIES nqueens_core_private LABELS unit)
nqueens_test(large_units SOURCES test_large_units.c LIBRARIES nqueens_core LABELS unit release slow)
nqueens_test(unit_memory SOURCES test_unit_memory.c LIBRARIES nqueens_core LABELS unit release slow)
nqueens_test(tile_order SOURCES test_tile_order.c LIBRARIES nqueens_core_private LABELS unit)

# kernel_test(NAME EXPRESSION LAST_N LAST_SAMPLED_N [option of nqueens_test...])
# It counts whole boards up to LAST_N, and large boxes of those up to LAST_SAMPLED_N.
function(kernel_test name kernel last_n last_sampled_n)
  nqueens_test(kernel_${name} LIBRARIES nqueens_core_private SOURCES test_kernel.c ${ARGN})
  target_compile_definitions(test_kernel_${name} PRIVATE
    "KERNEL=${kernel}" LAST_N=${last_n} LAST_SAMPLED_N=${last_sampled_n})
endfunction()

kernel_test(portable "nq_kernel_code_for(NQ_KERNEL_PORTABLE)" 17 24 LABELS unit release)
kernel_test(avx2 "nq_kernel_code_for(NQ_KERNEL_AVX2)" 18 29 LABELS unit machine)
kernel_test(avx512 "nq_kernel_code_for(NQ_KERNEL_AVX512)" 18 29 LABELS unit machine)
if(x86_kernels) # the form that a CPU with BITALG is never handed
  kernel_test(avx512_bw "nq_kernel_available(NQ_KERNEL_AVX512) ? &nq_avx512_code : NULL" 17 24
              LABELS unit release machine)
endif()

# Not every CPU can run the AVX-512 kernel, so it also runs on emulated intrinsics.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
foreach(slot_lanes 4 8)
  set(name emulated_avx512_${slot_lanes})
  if(SIMDE_INCLUDE_DIR)
    kernel_test(${name} "emulated_kernel()" 17 22 emulated_avx512.c LABELS unit release tools)
    target_include_directories(test_kernel_${name} SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
    target_compile_options(test_kernel_${name} PRIVATE -Wno-psabi -DNQ_SLOT_LANES=${slot_lanes})
  else()
    kernel_test(${name} NULL 0 0 LABELS unit release tools)
  endif()
endforeach()
