/* SPDX-License-Identifier: GPL-2.0-or-later */
/* topology.conf, by way of the code that tells the kind of a file. */
#include "common/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err = { "" };
    struct snapshot *snap;

    if (fuzz_may_include(data, size))
        return 0;
    snap = fuzz_load(data, size, &err);
    if (snap && snap->nodes.n <= MAX_FUZZED_HOSTS)
        fuzz_round_trip(snap);
    snapshot_destroy(snap);
    return 0;
}
