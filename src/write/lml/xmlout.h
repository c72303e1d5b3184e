/* SPDX-License-Identifier: GPL-2.0-or-later */
/* XML in ASCII, one element a line.
 *
 * libxml2 escapes every value that needs it. The markup around the values is copied into a
 * buffer here, because xmlTextWriter takes longer over that than Slurm does to send the data. */
#ifndef LML_WRITE_LML_XMLOUT_H
#define LML_WRITE_LML_XMLOUT_H

#include <stdint.h>
#include <stdio.h>

struct xmlout;

/* Write the declaration. Errors show on the stream, after xmlout_finish(). */
struct xmlout *xmlout_create(FILE *stream);
void xmlout_finish(struct xmlout *out);

/* Have all further lines start in the first column. */
void xmlout_stop_indenting(struct xmlout *out);

void xmlout_start(struct xmlout *out, const char *name);
void xmlout_text(struct xmlout *out, const char *attribute, const char *utf8);
void xmlout_number(struct xmlout *out, const char *attribute, int64_t value);

/* Attributes that are constants of ours, as they are to appear: ' border="0"'. */
void xmlout_constants(struct xmlout *out, const char *attributes);

/* Have the element end on a line of its own even if nothing goes into it. */
void xmlout_body(struct xmlout *out);

void xmlout_end(struct xmlout *out, const char *name);

#endif
