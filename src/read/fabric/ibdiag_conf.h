/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ibdiag.conf, where a site sets the defaults of ibnetdiscover and its kin. */
#ifndef LML_READ_FABRIC_IBDIAG_CONF_H
#define LML_READ_FABRIC_IBDIAG_CONF_H

#include <stdbool.h>
#include <stdint.h>

#include "util/error.h"

struct ibdiag_conf {
    char *adapter;       /* NULL for the first */
    int port;            /* 0 for the first active one */
    unsigned timeout_ms; /* for one query; 0 for the library's default */
    uint64_t m_key;
    bool asks_for_fdr10; /* which takes a query that only Mellanox devices know */
};

/* Fill conf from the file at path, or for NULL from the system's, if it can be read. Returns -1
 * and fills err, with file and line, on bad input. Either way the caller frees conf->adapter. */
int ibdiag_conf_read(struct ibdiag_conf *conf, const char *path, struct error *err);

#endif
