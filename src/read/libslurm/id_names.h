/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names of users and groups. Each look-up may be a query to a directory server, so it is made
 * once. The names last as long as the process; an unknown id is named by its number. */
#ifndef LML_READ_LIBSLURM_ID_NAMES_H
#define LML_READ_LIBSLURM_ID_NAMES_H

#include <stdint.h>

const char *user_name(uint32_t uid);
const char *group_name(uint32_t gid);

#endif
