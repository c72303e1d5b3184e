/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/times.h"

#include <string.h>

struct moment scontrol_read_time(struct builder *builder, struct keyvalues record, const char *key)
{
    const char *text = keyvalues_text(record, key);
    struct moment time = moment_parse(text);

    if (!moment_is_known(time) && text && strpbrk(text, "0123456789"))
        builder_warn(builder, "times left out, as they are not in scontrol's standard format; "
                              "save the jobs with SLURM_TIME_FORMAT unset");
    return time;
}
