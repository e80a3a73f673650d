#define NQ_BITALG
#include "count/kernels/avx512.c" // NOLINT(bugprone-suspicious-include)
