// The AVX-512 kernel for the CPUs that also have BITALG, and so count a byte's bits at once.
#define NQ_SLOT_LANES 8
#define nq_avx512_code nq_avx512_bitalg_code
#include "count/kernels/avx512.c" // NOLINT(bugprone-suspicious-include)
