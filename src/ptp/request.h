/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The request that PTP sends with each poll. */
#ifndef LML_PTP_REQUEST_H
#define LML_PTP_REQUEST_H

#include <stddef.h>

#include "ptp/perl_options.h"
#include "util/error.h"
#include "util/strbuf.h"
#include "write/lml/view.h"

/* Append all of the file at path, or of standard input for "-", to bytes.
 * Returns -1 and fills err if it is unreadable or over MAX_REQUEST_BYTES. */
int request_fetch(const char *path, struct strbuf *bytes, struct error *err);

/* Fill the zeroed view and options. Returns -1 and fills err if the request is malformed, and then
 * leaves view and options at their defaults. */
int request_parse(const char *bytes, size_t len, struct view *view, struct perl_options *options,
                  struct error *err);

#endif
