/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names behind Slurm's numbers. Each name is looked up once, as a look-up may be a query to a
 * directory server. The names last as long as the process. */
#ifndef LML_READ_LIBSLURM_ID_NAMES_H
#define LML_READ_LIBSLURM_ID_NAMES_H

#include <stdint.h>

/* An unknown id is named by its number. */
const char *user_name(uint32_t uid);
const char *group_name(uint32_t gid);

/* The names of all groups of a user, with commas; NULL if there is no such user. */
const char *user_group_names(const char *user);

/* The state with all its flags, such as "IDLE+DRAIN". */
const char *node_state_name(uint32_t state);

#endif
