// The AVX-512 kernel's own source on SIMDe's plain C intrinsics, so that any CPU can test its
// logic.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#ifndef _mm512_cvtepu8_epi32 // SIMDe 0.7 lacks it
// NOLINTNEXTLINE
static inline __m512i _mm512_cvtepu8_epi32(__m128i bytes) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_cvtepu8_epi32(bytes)),
                              _mm256_cvtepu8_epi32(_mm_srli_si128(bytes, 8)), 1);
}
#endif

#define NQ_EMULATED_INTRINSICS
#define nq_avx512_code emulated_code
#define nq_avx512_bitalg_code emulated_code
#include "count/kernels/avx512.c" // NOLINT(bugprone-suspicious-include)

const nq_kernel_code *emulated_kernel(void) {
    return &emulated_code;
}
