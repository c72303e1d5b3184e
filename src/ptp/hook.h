/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The hook makes PTP's Perl server hand its polls to us. It is a script, and a block of lines in
 * .LML_da_options, both in ~/.eclipsesettings. */
#ifndef LML_PTP_HOOK_H
#define LML_PTP_HOOK_H

#include <stdio.h>

#include "ptp/hook_script.h"

struct hook;

/* Look at the user's files, for one of the actions below. Returns NULL and fills err if there is no
 * home, or if .LML_da_options is unreadable or cannot safely be changed. */
struct hook *hook_open(struct error *err);
void hook_close(struct hook *hook); /* accepts NULL */

/* Each tells the user the outcome on report, or returns -1 and fills err. */

/* Install it, or replace it. Every poll will get these options. */
int hook_install(struct hook *hook, const struct hook_options *options, FILE *report,
                 struct error *err);

/* Leave the files as they were before it was installed. */
int hook_remove(struct hook *hook, FILE *report, struct error *err);

/* Returns 1 if it is installed and a trial poll works, and 0 if not. */
int hook_status(const struct hook *hook, FILE *report, struct error *err);

#endif
