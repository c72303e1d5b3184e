/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Our snapshots, and the raw LML of PTP's adapters. */
#include "read/lml/lml.h"
#include "common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(lml_read, data, size);
    return 0;
}
