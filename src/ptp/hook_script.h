/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The Perl script through which LML_da_driver.pl hands a poll to us. It poses as the support for
 * one more resource management system (RMS). */
#ifndef LML_PTP_HOOK_SCRIPT_H
#define LML_PTP_HOOK_SCRIPT_H

#include <stdbool.h>

#include "util/strbuf.h"
#include "util/vec.h"

#define HOOK_RMS "LML_SLURM"

/* Where Perl looks for it, from PTP's folder. */
#define HOOK_SCRIPT_PATH "rms/" HOOK_RMS "/da_check_info_LML.pl"

/* An option for each "lml_slurm driver" that the script runs. */
struct hook_option {
    const char *name;  /* without dashes */
    const char *value; /* NULL if it has none */
    bool is_path;
    bool may_be_absent; /* as a cache may */
};

struct hook_options VEC_OF(struct hook_option);

/* Append a script that runs this program, with its paths made absolute and with today's SLURM_CONF
 * for polls that have none. Returns -1 and fills err if a poll could not read one of the paths. */
int hook_script_write(struct strbuf *out, const struct hook_options *options, struct error *err);

#endif
