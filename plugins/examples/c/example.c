/* This is an entrobench encoder. It codes runs of one byte: make it do better. entrobench.h has the rules. */
#include <string.h>

#include "entrobench.h"

/* A parameter is optional. Sweep this one with -p ./libexample.so:level=1..8 */
const char *entrobench_params(void) { return "level=8 1..8 a run has at most 2^level bytes\n"; }

/* The parameters' values serve as the state. */
void *entrobench_open(const int64_t *values) { return (void *)values; }

int64_t entrobench_encode(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap) {
    const int64_t *values = state;
    size_t longest = (size_t)1 << values[0];
    size_t written = 0;
    for (size_t at = 0; at < n;) {
        size_t run = 1;
        while (run < longest && at + run < n && src[at + run] == src[at]) run++;
        if (cap - written < 2) return -1;
        dst[written++] = run - 1;
        dst[written++] = src[at];
        at += run;
    }
    return written;
}

/* cap is the original length. The stream may be damaged. */
int64_t entrobench_decode(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap) {
    size_t written = 0;
    for (size_t at = 0; at + 2 <= n; at += 2) {
        size_t run = src[at] + 1;
        if (cap - written < run) return -1;
        memset(dst + written, src[at + 1], run);
        written += run;
    }
    return written;
}
