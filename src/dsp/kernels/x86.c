#include "dsp/kernels/x86.h"

const sg_kernels *sg_vector_kernels(size_t rank) {
    const sg_kernels *const sets[] = {&sg_avx2_kernels, &sg_ssse3_kernels};
    size_t fastest = __builtin_cpu_supports("avx2") ? 0 : 1;
    return __builtin_cpu_supports("ssse3") && fastest + rank < 2 ? sets[fastest + rank] : NULL;
}
