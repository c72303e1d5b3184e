/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The hook makes PTP's Perl server hand its polls to us. The hook is a script, and a block of lines
 * in .LML_da_options, both in ~/.eclipsesettings. */
#ifndef LML_PTP_HOOK_H
#define LML_PTP_HOOK_H

#include <stdbool.h>
#include <stdio.h>

#include "util/strbuf.h"
#include "util/vec.h"

/* --- hook_script.c: the Perl script through which LML_da_driver.pl hands a poll to us. The script
 * poses as the support for one more resource management system (RMS). */

#define HOOK_RMS "LML_SLURM"

/* Where Perl looks for the script, relative to PTP's folder. */
#define HOOK_SCRIPT_PATH "rms/" HOOK_RMS "/da_check_info_LML.pl"

/* An option that the script passes to "lml_slurm driver". */
struct hook_option {
    const char *name;  /* without dashes */
    const char *value; /* NULL if the option has none */
    bool is_path;
    bool may_be_absent; /* the path need not exist yet, as for a cache */
};

struct hook_options VEC_OF(struct hook_option);

/* Append a script that runs this program. Paths are made absolute, and the current SLURM_CONF is
 * kept for polls that have none. Returns -1 and fills err if a poll could not read one of the
 * paths. */
int hook_script_write(struct strbuf *out, const struct hook_options *options, struct error *err);

/* --- Installing, removing and trying the hook */

struct hook;

/* Look at the user's files, for one of the actions below. Returns NULL and fills err if there is no
 * home, or if .LML_da_options is unreadable or cannot safely be changed. */
struct hook *hook_open(struct error *err);
void hook_close(struct hook *hook); /* accepts NULL */

/* Each action tells the user the outcome on report, or returns -1 and fills err. */

/* Install the hook, or replace it. Every poll will get these options. */
int hook_install(struct hook *hook, const struct hook_options *options, FILE *report,
                 struct error *err);

/* Leave the files as they were before the hook was installed. */
int hook_remove(struct hook *hook, FILE *report, struct error *err);

/* Returns 1 if the hook is installed and a trial poll works, and 0 if not. */
int hook_status(const struct hook *hook, FILE *report, struct error *err);

#endif
