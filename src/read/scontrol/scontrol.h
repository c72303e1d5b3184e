/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Single records of scontrol's listings, from 2015 on, in either layout. listing.c finds them.
 * Each function adds the record to snap, or returns -1 and fills err. */
#ifndef LML_READ_SCONTROL_SCONTROL_H
#define LML_READ_SCONTROL_SCONTROL_H

#include "model/snapshot.h"
#include "read/scontrol/keyvalue.h"

int scontrol_read_node(struct snapshot *snap, struct keyvalues *words, struct error *err);
int scontrol_read_partition(struct snapshot *snap, struct keyvalues *words, struct error *err);

/* Returns 1 if the record has all the keys that scontrol always prints, and 0 if only some. */
int scontrol_read_job(struct snapshot *snap, struct keyvalues *words, struct error *err);

/* The "Key = value" lines of "scontrol show config". */
int scontrol_read_config(struct snapshot *snap, const char *text, struct error *err);

#endif
