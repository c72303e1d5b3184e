/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a user wants left out of a comparison: each is a KEY, a KIND.KEY, a whole kind, such as
 * "jobs", or "times" for all dates. */
#ifndef LML_ANALYSE_DIFF_DIFF_IGNORE_H
#define LML_ANALYSE_DIFF_DIFF_IGNORE_H

#include <stdbool.h>

#include "model/records.h"
#include "util/error.h"
#include "util/vec.h"

/* What diff reports beside the fields of records. */
#define KEY_SWITCH "switch"   /* of a node */
#define KEY_CABLING "cabling" /* of a node: its physical switches */
#define KEY_PARENT "parent"   /* of a switch */
#define KEY_CABLES "cables"   /* of a physical switch */

/* Returns -1 and fills err if something is named that does not exist. */
int diff_ignore_check(const struct names *ignored, struct error *err);

/* A NULL key stands for the coming and going of records. */
bool diff_ignores(const struct names *ignored, enum kind kind, const char *key);

#endif
