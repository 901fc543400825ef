/* Calls a library as a plain C program would, with no part of entrobench.
 *
 *   plain NAME FILE            prints the size that the library's one-shot call gives
 *   plain NAME FILE SECONDS    prints the best speeds in MB/s of a loop with reused contexts, in each direction
 */
#include <brotli/decode.h>
#include <brotli/encode.h>
#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <libbz3.h>
#include <libdeflate.h>
#include <lz4.h>
#include <lzma.h>
#include <lzo/lzo1x.h>
#include <snappy-c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zlib.h>
#include <zstd.h>

#define CODER(name) static size_t name(uint8_t *src, size_t n, uint8_t *dst, size_t cap)
typedef size_t coder(uint8_t *, size_t, uint8_t *, size_t);

CODER(zstd_once) { return ZSTD_compress(dst, cap, src, n, 3); }
CODER(zstd_encode) {
    static ZSTD_CCtx *c;
    if (!c) c = ZSTD_createCCtx();
    return ZSTD_compressCCtx(c, dst, cap, src, n, 3);
}
CODER(zstd_decode) {
    static ZSTD_DCtx *d;
    if (!d) d = ZSTD_createDCtx();
    return ZSTD_decompressDCtx(d, dst, cap, src, n);
}

CODER(lz4_encode) { return LZ4_compress_default((char *)src, (char *)dst, n, cap); }
CODER(lz4_decode) { return LZ4_decompress_safe((char *)src, (char *)dst, n, cap); }

CODER(snappy_encode) { return snappy_compress((char *)src, n, (char *)dst, &cap) ? 0 : cap; }
CODER(snappy_decode) { return snappy_uncompress((char *)src, n, (char *)dst, &cap) ? 0 : cap; }

CODER(lzo_encode) {
    static lzo_align_t work[LZO1X_1_MEM_COMPRESS / sizeof(lzo_align_t)];
    return lzo1x_1_compress(src, n, dst, &cap, work) ? 0 : cap;
}
CODER(lzo_decode) { return lzo1x_decompress_safe(src, n, dst, &cap, NULL) ? 0 : cap; }

#define POINT(s) ((s).next_in = src, (s).avail_in = n, (s).next_out = dst, (s).avail_out = cap)

CODER(gzip_once) { return compress2(dst, &cap, src, n, 6) ? 0 : cap; }
CODER(gzip_encode) {
    static z_stream s;
    s.state ? deflateReset(&s) : deflateInit2(&s, 6, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY);
    POINT(s);
    return deflate(&s, Z_FINISH) == Z_STREAM_END ? s.total_out : 0;
}
CODER(gzip_decode) {
    static z_stream s;
    s.state ? inflateReset(&s) : inflateInit2(&s, 31);
    POINT(s);
    return inflate(&s, Z_FINISH) == Z_STREAM_END ? s.total_out : 0;
}

CODER(xz_once) {
    size_t size = 0;
    return lzma_easy_buffer_encode(6, LZMA_CHECK_CRC64, NULL, src, n, dst, &size, cap) ? 0 : size;
}
static lzma_stream xz;
CODER(xz_finish) {
    POINT(xz);
    return lzma_code(&xz, LZMA_FINISH) == LZMA_STREAM_END ? xz.total_out : 0;
}
CODER(xz_encode) { return lzma_easy_encoder(&xz, 6, LZMA_CHECK_CRC64) ? 0 : xz_finish(src, n, dst, cap); }
CODER(xz_decode) { return lzma_stream_decoder(&xz, UINT64_MAX, 0) ? 0 : xz_finish(src, n, dst, cap); }

CODER(bzip2_encode) {
    unsigned size = cap;
    return BZ2_bzBuffToBuffCompress((char *)dst, &size, (char *)src, n, 9, 0, 0) ? 0 : size;
}
CODER(bzip2_decode) {
    unsigned size = cap;
    return BZ2_bzBuffToBuffDecompress((char *)dst, &size, (char *)src, n, 0, 0) ? 0 : size;
}

CODER(brotli_once) { return BrotliEncoderCompress(11, BROTLI_DEFAULT_WINDOW, BROTLI_DEFAULT_MODE, n, src, &cap, dst) ? cap : 0; }
CODER(brotli_encode) { return BrotliEncoderCompress(5, BROTLI_DEFAULT_WINDOW, BROTLI_DEFAULT_MODE, n, src, &cap, dst) ? cap : 0; }
CODER(brotli_decode) { return BrotliDecoderDecompress(n, src, &cap, dst) ? cap : 0; }

CODER(libdeflate_encode) {
    static struct libdeflate_compressor *c;
    if (!c) c = libdeflate_alloc_compressor(6);
    return libdeflate_gzip_compress(c, src, n, dst, cap);
}
CODER(libdeflate_decode) {
    static struct libdeflate_decompressor *d;
    if (!d) d = libdeflate_alloc_decompressor();
    return libdeflate_gzip_decompress(d, src, n, dst, cap, &cap) ? 0 : cap;
}

CODER(isal_encode) {
    static struct isal_zstream s;
    static uint8_t buffer[ISAL_DEF_LVL2_DEFAULT];
    isal_deflate_stateless_init(&s);
    POINT(s);
    s.level = 2, s.level_buf = buffer, s.level_buf_size = sizeof buffer, s.end_of_stream = 1, s.gzip_flag = IGZIP_GZIP;
    return isal_deflate_stateless(&s) ? 0 : s.total_out;
}
CODER(isal_decode) {
    static struct inflate_state s;
    isal_inflate_init(&s);
    POINT(s);
    s.crc_flag = ISAL_GZIP;
    return isal_inflate_stateless(&s) ? 0 : s.total_out;
}

enum { BZIP3_BLOCK = 16 << 20, BZIP3_LEAST = 65 << 10 };
CODER(bzip3_once) { return bz3_compress(BZIP3_BLOCK, src, dst, n, &cap) ? 0 : cap; }
static struct bz3_state *bzip3;
static uint8_t *bzip3_buffer;
/* Each block follows its two sizes. */
CODER(bzip3_encode) {
    if (!bzip3) {
        bzip3 = bz3_new(n > BZIP3_BLOCK ? BZIP3_BLOCK : n < BZIP3_LEAST ? BZIP3_LEAST : n);
        bzip3_buffer = malloc(bz3_bound(BZIP3_BLOCK));
    }
    uint8_t *out = dst;
    for (size_t at = 0; at < n; at += BZIP3_BLOCK) {
        int32_t sizes[2] = {0, n - at < BZIP3_BLOCK ? n - at : BZIP3_BLOCK};
        sizes[0] = bz3_encode_block(bzip3, memcpy(out + sizeof sizes, src + at, sizes[1]), sizes[1]);
        memcpy(out, sizes, sizeof sizes);
        out += sizeof sizes + sizes[0];
    }
    return out - dst;
}
CODER(bzip3_decode) {
    size_t written = 0;
    for (int32_t sizes[2], at = 0; at < n; at += sizeof sizes + sizes[0]) {
        memcpy(sizes, src + at, sizeof sizes);
        bz3_decode_block(bzip3, memcpy(bzip3_buffer, src + at + sizeof sizes, sizes[0]), sizes[0], sizes[1]);
        memcpy(dst + written, bzip3_buffer, sizes[1]);
        written += sizes[1];
    }
    return written;
}

/* Each is at its default level, but for the loop of brotli, which is at 5. */
static const struct {
    const char *name;
    coder *once, *encode, *decode;
} libraries[] = {
    {"zstd", zstd_once, zstd_encode, zstd_decode},
    {"lz4", lz4_encode, lz4_encode, lz4_decode},
    {"snappy", snappy_encode, snappy_encode, snappy_decode},
    {"lzo", lzo_encode, lzo_encode, lzo_decode},
    {"gzip", gzip_once, gzip_encode, gzip_decode},
    {"xz", xz_once, xz_encode, xz_decode},
    {"bzip2", bzip2_encode, bzip2_encode, bzip2_decode},
    {"brotli", brotli_once, brotli_encode, brotli_decode},
    {"libdeflate", libdeflate_encode, libdeflate_encode, libdeflate_decode},
    {"isal", isal_encode, isal_encode, isal_decode},
    {"bzip3", bzip3_once, bzip3_encode, bzip3_decode},
};

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

/* Returns the least seconds for a call. Short calls are timed in batches of at least 5 microseconds. */
static double best(coder *code, uint8_t *src, size_t n, uint8_t *dst, size_t cap, size_t *written, double seconds) {
    double least = 1e9, end = now() + seconds;
    for (int batch = 1, rounds = 0; rounds < 2 || now() < end; rounds++) {
        double start = now();
        for (int i = 0; i < batch; i++) *written = code(src, n, dst, cap);
        double took = now() - start;
        if (took / batch < least) least = took / batch;
        if (took < 5e-6) batch *= 2;
    }
    return least;
}

int main(int argc, char **argv) {
    FILE *file = argc > 2 ? fopen(argv[2], "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END)) return 2;
    size_t n = ftell(file), cap = 2 * n + 4096, size, length;
    uint8_t *data = malloc(cap), *stream = malloc(cap), *back = malloc(cap);
    rewind(file);
    if (fread(data, 1, n, file) != n) return 2;
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        if (strcmp(argv[1], libraries[i].name)) continue;
        if (argc == 3) return printf("%zu\n", libraries[i].once(data, n, stream, cap)) < 0;
        double encode = best(libraries[i].encode, data, n, stream, cap, &size, atof(argv[3]));
        double decode = best(libraries[i].decode, stream, size, back, n, &length, atof(argv[3]));
        printf("%f %f\n", n / encode / 1e6, n / decode / 1e6);
        return length != n || memcmp(data, back, n);
    }
    return 2;
}
