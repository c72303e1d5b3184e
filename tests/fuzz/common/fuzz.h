/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the fuzz targets share. */
#ifndef LML_TESTS_FUZZ_H
#define LML_TESTS_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/build/builder.h"
#include "read/text/input.h"
#include "write/lml/lml.h"
#include "write/lml/view.h"

/* Longer host lists reach no further code, and would take all of the fuzzer's time. */
enum {
    MAX_FUZZED_HOSTS = 3000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Abort, so that the fuzzer keeps the input, unless the claim holds. */
void fuzz_require(bool holds, const char *claim, const char *detail);

/* A refusal must be one line of clean text. */
void fuzz_check_error(const struct error *err);

/* Whether the bytes, in any encoding that we read, could name another file to be opened. */
bool fuzz_may_include(const uint8_t *data, size_t size);

/* Load the bytes as -i does, telling their kind from their content. NULL if they are refused. */
struct snapshot *fuzz_load(const void *data, size_t size, struct error *err);

/* The LML of a finished snapshot, for the caller to free. */
char *fuzz_write(const struct snapshot *snap, enum lml_purpose purpose, const struct view *view);

/* Require that the LML of a finished snapshot is read, and written again the same. */
void fuzz_round_trip(const struct snapshot *snap);

/* Give the bytes to one reader, and take what it accepts on the round trip. */
void fuzz_reader(int (*reader)(struct builder *builder, struct input *in, struct error *err),
                 const uint8_t *data, size_t size);

#endif
