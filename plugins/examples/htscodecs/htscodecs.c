/* An existing C library as a plugin: the rANS and adaptive arithmetic coders of the CRAM format.
 * On Debian it needs libhtscodecs-dev. */
#include <htscodecs/arith_dynamic.h>
#include <htscodecs/htscodecs.h>
#include <htscodecs/rANS_static4x16.h>

#include "entrobench.h"

/* The library counts bytes in 32 bits. */
#define MAX_INPUT (1u << 30)

/* In the order of entrobench_params. */
struct settings {
    int64_t arith, order;
};

const char *entrobench_params(void) {
    return "method=rans|arith static rANS in 32 lanes with AVX2 at most, or adaptive arithmetic coding\n"
           "order=0 0..1 bytes of context\n";
}

const char *entrobench_version(void) { return htscodecs_version(); }

void *entrobench_open(const int64_t *values) {
    rans_set_cpu(RANS_CPU_ENC_SSE4 | RANS_CPU_ENC_AVX2 | RANS_CPU_ENC_NEON |
                 RANS_CPU_DEC_SSE4 | RANS_CPU_DEC_AVX2 | RANS_CPU_DEC_NEON);
    return (void *)values;
}

static int flags(const struct settings *s) { return s->arith ? s->order : s->order | RANS_ORDER_X32; }

size_t entrobench_bound(void *state, size_t n) {
    const struct settings *s = state;
    return (s->arith ? arith_compress_bound : rans_compress_bound_4x16)(n, flags(s));
}

int64_t entrobench_encode(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap) {
    const struct settings *s = state;
    unsigned size = cap;
    if (n == 0) return 0;
    if (n > MAX_INPUT) return -1;
    if (!(s->arith ? arith_compress_to : rans_compress_to_4x16)((uint8_t *)src, n, dst, &size, flags(s))) return -1;
    return size;
}

/* A stream starts with its flags and then its length, in groups of 7 bits from the top. */
int64_t entrobench_length(void *state, const uint8_t *src, size_t n) {
    int64_t length = 0;
    for (size_t i = 1; i < n && i <= 5; i++) {
        length = length << 7 | (src[i] & 127);
        if (src[i] < 128) break;
    }
    return length <= MAX_INPUT ? length : -1;
}

int64_t entrobench_decode(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap) {
    const struct settings *s = state;
    unsigned size = cap;
    if (n == 0) return 0;
    if (!(s->arith ? arith_uncompress_to : rans_uncompress_to_4x16)((uint8_t *)src, n, dst, &size)) return -1;
    return size;
}
