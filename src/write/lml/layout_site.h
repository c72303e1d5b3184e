/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <nodedisplaylayout> for a site's scheme: the site's own, and what PTP needs beside it. */
#ifndef LML_WRITE_LML_LAYOUT_SITE_H
#define LML_WRITE_LML_LAYOUT_SITE_H

#include "write/lml/document.h"

void layout_site_write(struct document *doc);

#endif
