/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The text dumps of ibnetdiscover, and the tree that is derived from them. */
#include "common/fuzz.h"
#include "read/fabric/dump.h"
#include "read/fabric/fabric_topology.h"

static int read_dump(struct builder *builder, struct input *in, struct error *err)
{
    struct fabric_options options = { .name_map = "/dev/null" };
    struct fabric fabric = { 0 };
    int rc = dump_read(&fabric, in, err);

    if (rc == 0)
        rc = fabric_topology_add(builder, &fabric, &options, err);
    fabric_release(&fabric);
    return rc;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(read_dump, data, size);
    return 0;
}
