/* The interface of an entrobench plugin in C, C++, Rust or any other language that builds a shared library.
 *
 * Export entrobench_encode and entrobench_decode, and name the library: entrobench run -p ./libmine.so
 * The other functions are optional. Calls come one at a time, and buffers have no particular alignment.
 */
#ifndef ENTROBENCH_H
#define ENTROBENCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Each reads the n bytes at src, writes at most cap bytes to dst, and returns how many it wrote, or a negative number
 * for an error. state is NULL unless the library exports entrobench_open.
 *
 * In decode, cap is the original length. entrobench stores it before your stream, and counts it in the size. The
 * decoder runs in another process than the encoder. */
int64_t entrobench_encode(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap);
int64_t entrobench_decode(void *state, const uint8_t *src, size_t n, uint8_t *dst, size_t cap);

/* Optional. Declares parameters, one on each line: a name, then its values, then any description.
 *
 *     "level=3 1..9 higher is smaller\n"   a whole number, with its default and its range
 *     "mode=fast|strong the parser\n"      a choice, of which the first is the default
 */
const char *entrobench_params(void);

/* Optional, unless there are parameters. Makes the state for all later calls, or returns NULL to refuse. values has a
 * number for each parameter, in order; a choice is counted from 0. It stays valid, so it can serve as the state. It is
 * NULL if there are no parameters. The state is never freed: the process ends. */
void *entrobench_open(const int64_t *values);

/* Optional. Returns the most bytes that encoding n bytes can give. Without it, cap is 2 * n + 1024. */
size_t entrobench_bound(void *state, size_t n);

/* Optional. Returns the original length as the stream itself states it, or a negative number if the stream is damaged.
 * entrobench then stores no length of its own. */
int64_t entrobench_length(void *state, const uint8_t *src, size_t n);

/* Optional, and lets users give dict=. Makes all later calls start from these n bytes, which stay valid. It is called
 * once, after entrobench_open, and returns a negative number to refuse. */
int64_t entrobench_dictionary(void *state, const uint8_t *dictionary, size_t n);

/* Optional. Writes a dictionary of at most cap bytes to dst and returns its size, or a negative number. src holds count
 * records end to end. Without it, dict=train gives a dictionary of the pieces that records most often share. */
int64_t entrobench_train(void *state, const uint8_t *src, const size_t *lengths, size_t count, uint8_t *dst, size_t cap);

/* Optional. Returns the version that results record, such as "1.2.0". */
const char *entrobench_version(void);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
