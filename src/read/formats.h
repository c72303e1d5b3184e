/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kinds of file that can be read, and how to tell them apart by their content. */
#ifndef LML_READ_FORMATS_H
#define LML_READ_FORMATS_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "read/fabric/fabric.h"
#include "read/text/input.h"

/* Where the contents of a file go. */
struct destination {
    struct builder *builder;
    struct fabric *fabric;     /* for dumps, which become switches once all are read */
    const char *topology_name; /* which of several to take; NULL for the default one */
    double timeout_s;
};

struct format {
    /* Whether a line, less its indentation, is one that only this format has. Behind the line's
     * end comes the first character of the next line that is not blank, as JSON needs it. */
    bool (*recognizes)(const char *line);

    /* Returns -1 and fills err, with file and line, on bad input. */
    int (*read)(const struct destination *destination, struct input *in, struct error *err);

    bool is_snapshot; /* the file states its time, and can serve as a cache */
    bool has_named_topologies;
};

/* Call this before the input's first line is read. A file that we cannot read gets a format whose
 * read() refuses the file. */
const struct format *format_of(const struct input *in);

#endif
