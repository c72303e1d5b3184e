/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A snapshot that a site keeps fresh for all its users. */
#ifndef LML_PTP_CACHE_H
#define LML_PTP_CACHE_H

#include "read/text/input.h"

/* Open the file at path if it is at most max_age_s old and can be trusted: owned by root, the
 * SlurmUser or the caller, and writable by nobody else. Otherwise returns NULL and says why. */
struct input *cache_open(const char *path, double max_age_s, struct error *why);

#endif
