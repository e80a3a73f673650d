// Chooses a kernel at run time. This file is compiled for the oldest CPU of its architecture.
#include "count/kernels/kernel.h"

#ifdef NQ_X86_KERNELS
#include <cpuid.h>

static bool has_avx2, has_avx512, has_bitalg; // constant once the library is loaded

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

// __builtin_cpu_supports knows only some vendors, and finds no AVX2 on a Hygon or a Zhaoxin. The
// CPU is asked only once, because in a virtual machine each question takes microseconds.
__attribute__((constructor)) static void ask_cpu(void) {
    enum { YMM_STATE = 0x06, ZMM_STATE = 0xe6 }; // the registers that the system must save
    unsigned eax, ebx, ecx, edx, saved;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_POPCNT) ||
        !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
        return;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    has_avx2 = has_all(saved, YMM_STATE) && has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2);
    has_avx512 = has_avx2 && has_all(saved, ZMM_STATE) && has_all(ebx, bit_AVX512F | bit_AVX512BW);
    has_bitalg = has_all(ecx, bit_AVX512BITALG);
}
#endif

const nq_kernel_code *nq_kernel_code_for(nq_kernel kernel) {
    if (kernel == NQ_KERNEL_AUTO)
        kernel = nq_best_kernel();
#ifdef NQ_X86_KERNELS
    if (kernel == NQ_KERNEL_AVX2 && has_avx2)
        return &nq_avx2_code;
    if (kernel == NQ_KERNEL_AVX512 && has_avx512)
        return has_bitalg ? &nq_avx512_bitalg_code : &nq_avx512_code;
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
