/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Node name maps, applied to a small fabric so that the names reach its hosts and switches. */
#include <string.h>

#include "common/fuzz.h"
#include "read/fabric/fabric.h"

static const char dump[] = "CA 4 1 0x11 4x EDR - SW 1 1 0x1 ( 'n1 HCA-1' - 'leaf1' )\n"
                           "CA 5 1 0x12 4x EDR - SW 1 2 0x1 ( '' - 'leaf1' )\n"
                           "CA 6 1 0x13 4x EDR - SW 2 1 0x2 ( 'n3 HCA-1' - 'leaf2' )\n"
                           "SW 1 9 0x1 4x EDR - SW 3 1 0x3 ( 'leaf1' - 'spine' )\n"
                           "SW 2 9 0x2 4x EDR - SW 3 2 0x3 ( 'leaf2' - 'spine' )\n"
                           "SW 3 1 0x3 4x EDR - SW 1 9 0x1 ( 'spine' - 'leaf1' )\n";

static int read_map(struct builder *builder, struct input *map, struct error *err)
{
    struct fabric_options options = { .name_map = "/dev/null" };
    struct input *in = input_from_memory("dump", dump, strlen(dump), err);
    struct fabric fabric = { 0 };
    int rc;

    fuzz_require(in && fabric_text_read(&fabric, in, err) == 0, "the dump is good", err->text);
    rc = fabric_name_map_read(&fabric, map, err);
    if (rc == 0)
        rc = fabric_to_switches(&fabric, &options, builder, err);
    fabric_release(&fabric);
    input_close(in);
    return rc;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(read_map, data, size);
    return 0;
}
