/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options of "driver", which "hook install" passes on. They fill a struct poll_options. */
#ifndef LML_CLI_POLL_OPTIONS_H
#define LML_CLI_POLL_OPTIONS_H

#include "cli/option.h"
#include "ptp/hook.h"

extern const struct option_group poll_group;
extern const struct option_group perl_group; /* those of PTP's Perl server */

/* An option that was given with this value, or NULL, as the hook is to pass it on. */
struct hook_option poll_option_for_hook(const struct option *option, const char *value);

#endif
