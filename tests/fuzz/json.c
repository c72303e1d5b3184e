/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's JSON, without the text that may stand around it. */
#include "common/fuzz.h"
#include "read/json/reply.h"
#include "read/scontrol/records.h"

static int read_replies(struct builder *builder, struct input *in, struct error *err)
{
    for (;;) {
        size_t len;
        const char *ahead = input_peek(in, RECORDS_LOOK_AHEAD, &len, err);

        if (!ahead)
            return -1;
        if (len == 0)
            return 0;
        if (!reply_starts(ahead))
            input_skip(in, 1);
        else if (reply_read(builder, in, err) < 0)
            return -1;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reader(read_replies, data, size);
    return 0;
}
