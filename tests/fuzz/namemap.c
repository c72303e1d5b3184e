/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Node name maps, applied to a small fabric so that the names reach its hosts and switches. */
#include <string.h>

#include "common/fuzz.h"
#include "read/fabric/dump.h"
#include "read/fabric/fabric.h"
#include "read/fabric/fabric_topology.h"

static const char dump[] = "CA 4 1 0x11 4x EDR - SW 1 1 0x1 ( 'n1 HCA-1' - 'leaf1' )\n"
                           "CA 5 1 0x12 4x EDR - SW 1 2 0x1 ( '' - 'leaf1' )\n"
                           "CA 6 1 0x13 4x EDR - SW 2 1 0x2 ( 'n3 HCA-1' - 'leaf2' )\n"
                           "SW 1 9 0x1 4x EDR - SW 3 1 0x3 ( 'leaf1' - 'spine' )\n"
                           "SW 2 9 0x2 4x EDR - SW 3 2 0x3 ( 'leaf2' - 'spine' )\n"
                           "SW 3 1 0x3 4x EDR - SW 1 9 0x1 ( 'spine' - 'leaf1' )\n";

static void read_small_fabric(struct fabric *fabric)
{
    struct error err = { "" };
    struct input *in = input_from_memory("dump", dump, strlen(dump), &err);
    int rc = in ? dump_read(fabric, in, &err) : -1;

    fuzz_require(rc == 0, "the dump is good", err.text);
    input_close(in);
}

static int read_map(struct builder *builder, struct input *map, struct error *err)
{
    struct fabric_options options = { .name_map = "/dev/null" };
    struct fabric fabric = { 0 };
    int rc;

    read_small_fabric(&fabric);
    rc = name_map_apply(&fabric, map, err);
    if (rc == 0)
        rc = fabric_topology_add(builder, &fabric, &options, err);
    fabric_release(&fabric);
    return rc;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(read_map, data, size);
    return 0;
}
