/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The answer to whether a job has room, and to whether a job starts. */
#ifndef LML_ANALYSE_FIT_VERDICT_H
#define LML_ANALYSE_FIT_VERDICT_H

/* From the worst to the best. */
enum verdict {
    VERDICT_NEVER,
    VERDICT_LATER,
    VERDICT_UNKNOWN,
    VERDICT_NOW
};

static inline const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = { "never", "later", "unknown", "now" };

    return names[verdict];
}

#endif
