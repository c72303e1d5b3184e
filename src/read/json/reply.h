/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One JSON document of scontrol, squeue, sinfo or slurmrestd. */
#ifndef LML_READ_JSON_REPLY_H
#define LML_READ_JSON_REPLY_H

#include "model/build/builder.h"
#include "read/text/input.h"

/* Whether a document starts on the first line of text. */
bool reply_starts(const char *text);

/* Read the document that comes next in the input. Returns -1 and fills err, with file and line, if
 * the document is malformed, has none of our listings, or tells of a failure. */
int reply_read(struct builder *builder, struct input *in, struct error *err);

#endif
