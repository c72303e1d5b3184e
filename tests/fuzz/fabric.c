/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The text dumps of ibnetdiscover, and the tree that is grown from them. */
#include "read/fabric/fabric.h"
#include "common/fuzz.h"

static int read_dump(struct builder *builder, struct input *in, struct error *err)
{
    struct fabric_options options = { .name_map = "/dev/null" };
    struct fabric fabric = { 0 };
    int rc = fabric_text_read(&fabric, in, err);

    if (rc == 0 && fabric.devices.n)
        rc = fabric_to_switches(&fabric, &options, builder, err);
    fabric_release(&fabric);
    return rc;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(read_dump, data, size);
    return 0;
}
