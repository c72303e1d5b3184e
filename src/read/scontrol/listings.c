/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the readers of the listings share. */
#include "read/scontrol/listings.h"

#include <string.h>

#include "model/setting_table.h"

void scontrol_note_settings(struct pool *pool, const char **unmodelled, enum kind kind,
                            struct keyvalues words)
{
    for (int i = 0; i < words.n; i++) {
        const char *key = words.v[i].key;

        if (keyvalue_may_be_key(key) && !strchr(key, '[')) /* SlurmctldHost[0] */
            setting_note(pool, unmodelled, kind, key, words.v[i].value);
    }
}

struct moment scontrol_read_time(struct builder *builder, struct keyvalues record, const char *key)
{
    const char *text = keyvalues_text(record, key);
    struct moment time = moment_parse(text);

    if (!moment_is_known(time) && text && strpbrk(text, "0123456789"))
        builder_warn(builder, "times left out, as they are not in scontrol's standard format; "
                              "save the jobs with SLURM_TIME_FORMAT unset");
    return time;
}
