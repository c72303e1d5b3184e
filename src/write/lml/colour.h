/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The colours of jobs and of node states. Jobs are light and vivid, states dark or grey, so that a
 * job is never taken for a state. */
#ifndef LML_WRITE_LML_COLOUR_H
#define LML_WRITE_LML_COLOUR_H

#include "model/records.h"

#define COLOUR_IDLE "#FFFFFF"
#define COLOUR_HIDDEN "#8E99A4"
#define COLOUR_VACANT "#D2CCC2"
#define COLOUR_UNAVAILABLE "#3F5A66"
#define COLOUR_UNKNOWN "#6B4E71"
#define COLOUR_STRANDED "#2F5D34"

struct colour {
    char text[8]; /* #RRGGBB */
};

/* The colour depends on the id alone, and differs clearly from the colours of nearby ids. */
struct colour colour_of_job(const char *id);

/* For the web page, where green means free: the same, but greens are spread over the other hues. */
struct colour colour_of_job_never_green(const char *id);

const char *colour_of_condition(enum node_condition condition);

#endif
