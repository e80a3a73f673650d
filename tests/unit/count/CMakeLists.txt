nqueens_test(symmetric SOURCES test_symmetric.c LIBRARIES nqueens_core_private LABELS unit)
nqueens_test(reference SOURCES test_reference.c LIBRARIES nqueens_count_reference LABELS unit release)
nqueens_test(count_task SOURCES test_count_task.c LIBRARIES nqueens_core_private LABELS unit)
nqueens_test(plan SOURCES test_plan.c LIBRARIES nqueens_core_private LABELS unit)
nqueens_test(large_units SOURCES test_large_units.c LIBRARIES nqueens_core LABELS unit release slow)
nqueens_test(tile_order SOURCES test_tile_order.c LIBRARIES nqueens_core_private LABELS unit)

# kernel_test(NAME EXPRESSION LAST_N [option of nqueens_test...])
function(kernel_test name kernel last_n)
  nqueens_test(kernel_${name} LIBRARIES nqueens_core_private SOURCES test_kernel.c ${ARGN})
  target_compile_definitions(test_kernel_${name} PRIVATE "KERNEL=${kernel}" LAST_N=${last_n})
endfunction()

kernel_test(portable "nq_kernel_code_for(NQ_KERNEL_PORTABLE)" 17 LABELS unit release)
kernel_test(avx2 "nq_kernel_code_for(NQ_KERNEL_AVX2)" 18 LABELS unit machine)
kernel_test(avx512 "nq_kernel_code_for(NQ_KERNEL_AVX512)" 18 LABELS unit machine)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  # A CPU with BITALG can run the variant without it, but would never choose it.
  kernel_test(avx512_plain "nq_kernel_available(NQ_KERNEL_AVX512) ? &nq_avx512_code : NULL" 17
              LABELS unit release machine)
endif()

# Few CPUs can run both variants of the AVX-512 kernel, so both also run on emulated intrinsics.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
foreach(variant emulated_avx512 emulated_bitalg)
  if(SIMDE_INCLUDE_DIR)
    kernel_test(${variant} "emulated_kernel()" 17 emulated_avx512.c LABELS unit release tools)
    target_include_directories(test_kernel_${variant} SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
    target_compile_options(test_kernel_${variant} PRIVATE -Wno-psabi)
  else()
    kernel_test(${variant} NULL 0 LABELS unit release tools)
  endif()
endforeach()
target_compile_definitions(test_kernel_emulated_bitalg PRIVATE NQ_BITALG)
