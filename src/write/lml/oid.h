/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ids of LML's objects. The links of the web page use the same ids. */
#ifndef LML_WRITE_LML_OID_H
#define LML_WRITE_LML_OID_H

#include "model/records.h"
#include "util/strbuf.h"

#define OID_IDLE "empty" /* PTP knows this id */
#define OID_HIDDEN "busy"
#define OID_INACTIVE "inactive"
#define OID_VACANT "vacant"
#define OID_UNAVAILABLE "unavailable"
#define OID_UNKNOWN "unknown"
#define OID_STRANDED "stranded"

/* Append the id for a key: "n-node1" for the prefix "n-". */
void oid_format(struct strbuf *out, const char *prefix, const char *key);

/* Append the id of a job: "j4105". */
void oid_format_job(struct strbuf *out, const struct job *job);

/* The id for cells that no visible job holds. holder is one of the negative values of
 * core_map.h. */
const char *oid_of_unshown_holder(int holder);

#endif
