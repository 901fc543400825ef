/* blosc FILTER SIZE CALLS prints the nanoseconds of libblosc's fastest call in each direction. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void blosc_internal_shuffle(size_t width, size_t size, const uint8_t *src, uint8_t *dst);
void blosc_internal_unshuffle(size_t width, size_t size, const uint8_t *src, uint8_t *dst);
int blosc_internal_bitshuffle(size_t width, size_t size, const uint8_t *src, uint8_t *dst, uint8_t *scratch);
int blosc_internal_bitunshuffle(size_t width, size_t size, const uint8_t *src, uint8_t *dst, uint8_t *scratch);

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return 1e9 * t.tv_sec + t.tv_nsec;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int bits = argv[1][0] == 'b', calls = atoi(argv[3]);
    size_t width = argv[1][strlen(argv[1]) - 1] - '0', size = atol(argv[2]);
    uint8_t *src = aligned_alloc(64, size), *dst = aligned_alloc(64, size), *scratch = aligned_alloc(64, size);
    for (size_t i = 0; i < size; i++) src[i] = i * i >> 5;
    for (int inverse = 0; inverse < 2; inverse++) {
        double fastest = 1e18;
        for (int i = 0; i < calls; i++) {
            double start = now();
            if (bits) {
                (inverse ? blosc_internal_bitunshuffle : blosc_internal_bitshuffle)(width, size, src, dst, scratch);
            } else {
                (inverse ? blosc_internal_unshuffle : blosc_internal_shuffle)(width, size, src, dst);
            }
            double took = now() - start;
            if (took < fastest) fastest = took;
        }
        printf("%.0f\n", fastest);
    }
    return 0;
}
