/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values of sbatch's options, as sbatch spells them. */
#ifndef LML_CLI_REQUEST_VALUES_H
#define LML_CLI_REQUEST_VALUES_H

#include "cli/option.h"
#include "model/resource.h"

/* 0 for what is not given. */
struct node_range {
    int64_t min, max;
};

struct switch_limit {
    int64_t count;
    int64_t wait_s; /* NONE if it is not given, since 0 means not to wait */
};

/* Each with the type of its member. */
extern const struct option_type option_node_range;   /* struct node_range: "4" or "2-4" */
extern const struct option_type option_switch_limit; /* struct switch_limit: "1" or "1@10:00" */
extern const struct option_type option_memory;       /* int64_t, in MiB */
extern const struct option_type option_time_limit;   /* int64_t, in seconds; a year for none */
extern const struct option_type option_exclusive;    /* int64_t, of enum request_option */
extern const struct option_type option_constraint;   /* const char * */
extern const struct option_type option_gres_as_tres; /* const char *: "gres/nic:1,gres/gpu:2" */

/* Seconds, for "30", "30:00", "1:30:00", "2-12" and so on, and a year for "unlimited"; NONE for
 * anything else. */
int64_t time_limit_parse(const char *text);

/* Add "gpu:a100:2,nic" to *list; or with only_gpus, "a100:2". text may be NULL. Returns -1 and
 * fills err if it is malformed. */
int gres_option_parse(struct pool *pool, const struct resources **list, const char *text,
                      bool only_gpus, struct error *err);

#endif
