/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options of "driver", which "hook install" passes on. The groups fill a struct
 * poll_options. */
#ifndef LML_CLI_DRIVER_H
#define LML_CLI_DRIVER_H

#include "cli/option.h"
#include "ptp/hook.h"

extern const struct option_group poll_group;
extern const struct option_group perl_group; /* the options of PTP's Perl server */

/* A given option, as the hook is to pass it on. value is NULL if none was given. */
struct hook_option poll_option_for_hook(const struct option *option, const char *value);

#endif
