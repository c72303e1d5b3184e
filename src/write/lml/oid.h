/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ids of LML's objects. The links of the web page use them too. */
#ifndef LML_WRITE_LML_OID_H
#define LML_WRITE_LML_OID_H

#include "util/strbuf.h"

/* Append the id for a key: "n-node1" for the prefix "n-". */
void oid_format(struct strbuf *out, const char *prefix, const char *key);

#endif
