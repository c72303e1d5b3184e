/* SPDX-License-Identifier: GPL-2.0-or-later */
/* topology.yaml. */
#include "common/fuzz.h"
#include "read/slurm/topology.h"

static int read_default(struct builder *builder, struct input *in, struct error *err)
{
    return topology_yaml_read(builder, in, NULL, err);
}

static int read_named(struct builder *builder, struct input *in, struct error *err)
{
    return topology_yaml_read(builder, in, "other", err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(read_default, data, size);
    fuzz_reader(read_named, data, size);
    return 0;
}
