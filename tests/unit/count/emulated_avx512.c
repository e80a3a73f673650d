// The AVX-512 kernel's own source on SIMDe's plain C intrinsics, so that any CPU can test its
// logic.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define NQ_EMULATED_INTRINSICS
#define NQ_NO_UNROLLING
#define nq_avx512_code emulated_code
#include "count/kernels/avx512.c" // NOLINT(bugprone-suspicious-include)

const nq_kernel_code *emulated_kernel(void) {
    return &emulated_code;
}
