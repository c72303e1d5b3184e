/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job of raw LML holds, gathered from its lists of "(host,number)". */
#ifndef LML_READ_LML_RAW_HOSTS_H
#define LML_READ_LML_RAW_HOSTS_H

#include "model/allocation.h"
#include "util/error.h"

enum raw_list {
    RAW_NODELIST,  /* the number is a core's */
    RAW_VNODELIST, /* a count of cores */
    RAW_GPULIST    /* a GPU's, and the host may have "-gpu" added */
};

struct raw_host {
    struct strbuf ids[RESOURCE_KIND_COUNT]; /* with commas */
    int64_t counts[RESOURCE_KIND_COUNT];    /* for a kind without ids */
};

/* A zeroed one is empty. */
struct raw_hosts {
    struct strtab names;
    struct VEC_OF(struct raw_host) hosts; /* for each name */
};

void raw_hosts_release(struct raw_hosts *hosts);

/* Its key in LML. */
const char *raw_list_key(enum raw_list list);

/* These return -1 and fill err for what is malformed. */

/* text may be NULL. */
int raw_hosts_add(struct raw_hosts *hosts, enum raw_list list, const char *text, struct error *err);

/* Append a group for each host, which borrows its name. */
int raw_hosts_to_groups(const struct raw_hosts *hosts, struct allocation_groups *groups,
                        struct pool *pool, struct error *err);

#endif
