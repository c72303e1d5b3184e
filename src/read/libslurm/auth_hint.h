/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What to look at when Slurm's authentication has failed, as the end of a message. It depends on
 * the plugin that slurm_init() has loaded. */
#ifndef LML_READ_LIBSLURM_AUTH_HINT_H
#define LML_READ_LIBSLURM_AUTH_HINT_H

const char *auth_hint(void);

#endif
