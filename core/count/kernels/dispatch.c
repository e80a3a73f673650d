// Chooses a kernel at run time. This file is compiled for the oldest CPU of its architecture.
#include "count/kernels/kernel.h"

const nq_kernel_code *nq_kernel_code_for(nq_kernel kernel) {
    if (kernel == NQ_KERNEL_AUTO)
        kernel = nq_best_kernel();
#ifdef NQ_X86_KERNELS
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
    if (kernel == NQ_KERNEL_AVX2 && avx2)
        return &nq_avx2_code;
    if (kernel == NQ_KERNEL_AVX512 && avx512)
        return __builtin_cpu_supports("avx512bitalg") ? &nq_avx512_bitalg_code : &nq_avx512_code;
#endif
    return kernel == NQ_KERNEL_PORTABLE ? &nq_portable_code : NULL;
}

bool nq_kernel_available(nq_kernel kernel) {
    return nq_kernel_code_for(kernel) != NULL;
}

nq_kernel nq_best_kernel(void) {
    if (nq_kernel_available(NQ_KERNEL_AVX512))
        return NQ_KERNEL_AVX512;
    return nq_kernel_available(NQ_KERNEL_AVX2) ? NQ_KERNEL_AVX2 : NQ_KERNEL_PORTABLE;
}

const char *nq_kernel_name(nq_kernel kernel) {
    switch (kernel) {
    case NQ_KERNEL_AUTO:
        return "auto";
    case NQ_KERNEL_PORTABLE:
        return "portable";
    case NQ_KERNEL_AVX2:
        return "avx2";
    case NQ_KERNEL_AVX512:
        return "avx512";
    }
    return "unknown";
}
