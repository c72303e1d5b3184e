/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of each listing of "scontrol show", as releases from 2015 on print it. */
#ifndef LML_READ_SCONTROL_LISTINGS_H
#define LML_READ_SCONTROL_LISTINGS_H

#include "model/build/builder.h"
#include "read/scontrol/job_parts.h"
#include "read/scontrol/keyvalue.h"

/* Each adds the record to the builder. Returns -1 and fills err if the record is invalid. */
int scontrol_read_node(struct builder *builder, struct keyvalues record, struct error *err);
int scontrol_read_job(struct builder *builder, const struct job_parts *parts, struct error *err);
int scontrol_read_partition(struct builder *builder, struct keyvalues record, struct error *err);
int scontrol_read_reservation(struct builder *builder, struct keyvalues record, struct error *err);
int scontrol_read_license(struct builder *builder, struct keyvalues record, struct error *err);

/* The same for the "Key = value" lines of "scontrol show config". */
int scontrol_read_config(struct builder *builder, const char *text, struct error *err);

/* Call setting_note() for each of the words. */
void scontrol_note_settings(struct pool *pool, const char **unmodelled, enum kind kind,
                            struct keyvalues words);

/* The time under key, in scontrol's standard format or in seconds since the epoch. A time in any
 * other format is unknown, with a warning. */
struct moment scontrol_read_time(struct builder *builder, struct keyvalues record, const char *key);

#endif
