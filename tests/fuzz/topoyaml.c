/* SPDX-License-Identifier: GPL-2.0-or-later */
/* topology.yaml. */
#include "read/topoyaml.h"
#include "common/fuzz.h"

static int read_default(struct snapshot *snap, struct input *in, struct error *err)
{
    return topoyaml_read(snap, in, NULL, err);
}

static int read_named(struct snapshot *snap, struct input *in, struct error *err)
{
    return topoyaml_read(snap, in, "other", err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(read_default, data, size);
    fuzz_reader(read_named, data, size);
    return 0;
}
