/* SPDX-License-Identifier: GPL-2.0-or-later */
/* scontrol's listings. */
#include "common/fuzz.h"
#include "read/scontrol/records.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!fuzz_may_include(data, size))
        fuzz_reader(records_read, data, size);
    return 0;
}
