#define NQ_BITALG
#include "count/kernel_avx512.c" // NOLINT(bugprone-suspicious-include)
