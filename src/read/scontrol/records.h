/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's KEY=VALUE text: any mix of scontrol's listings and the lines of a topology.conf. */
#ifndef LML_READ_SCONTROL_RECORDS_H
#define LML_READ_SCONTROL_RECORDS_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "read/text/input.h"

/* Whether a line, less its indentation, shows that its file is such text. */
bool records_recognizes(const char *line);

/* Add all records. Returns -1 and fills err, with file and line, on bad input. */
int records_read(struct builder *builder, struct input *in, struct error *err);

enum {
    RECORDS_LOOK_AHEAD = 256
};

/* The reader for JSON among the records. Settings and switches have no JSON, so one stream may well
 * hold both forms. */
struct records_json {
    /* Whether text starts with a document. text has RECORDS_LOOK_AHEAD bytes, or all that are
     * left. */
    bool (*starts)(const char *text);
    int (*read)(struct builder *builder, struct input *in, struct error *err);
};

/* Like records_read(), but documents between the records go to json. */
int records_read_with_json(struct builder *builder, struct input *in,
                           const struct records_json *json, struct error *err);

#endif
