/* libFuzzer's entry points. Each NAME_fuzz.c here is a target for scripts/fuzz. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* A target defines this ... */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* ... and may define this, to start from a good file or to mend a checksum. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

#endif
