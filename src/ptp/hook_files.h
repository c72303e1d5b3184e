/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two files that make PTP's LML_da_driver.pl hand its polls to us. */
#ifndef LML_PTP_HOOK_FILES_H
#define LML_PTP_HOOK_FILES_H

#include <stdbool.h>

#include "util/strbuf.h"
#include "util/vec.h"

#define HOOK_RMS "LML_SLURM"

/* The Perl script that runs command, a program and its arguments. Unless slurm_conf is NULL, it
 * is SLURM_CONF for polls that have none. */
void hook_script(struct strbuf *out, const struct names *command, const char *slurm_conf);

/* Append our block to the text of an options file, which existed before or did not. */
void hook_add_options(struct strbuf *text, bool existed);

/* Take our block out again. Returns whether the file should then exist. */
bool hook_remove_options(struct strbuf *text);

/* What follows our block, and so can override it; NULL if there is no block. */
const char *hook_options_after(const char *text);

#endif
