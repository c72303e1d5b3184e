/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reports of "lml_slurm hops". Pairs and matrices are streamed, and stop at a write error,
 * which shows on the stream. */
#ifndef LML_WRITE_TEXT_HOPS_H
#define LML_WRITE_TEXT_HOPS_H

#include <stdio.h>

#include "analyse/network/hops.h"
#include "analyse/network/switch_path.h"

struct hops_report {
    const struct snapshot *snap;
    const struct display *display;
    const struct switch_paths *addresses;
    struct hops *hops;
    bool json;
};

void hops_write_addresses(FILE *stream, const struct hops_report *report);
void hops_write_pairs(FILE *stream, const struct hops_report *report);
void hops_write_matrix(FILE *stream, const struct hops_report *report);

#endif
