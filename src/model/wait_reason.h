/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's codes for why a job waits, in plain words. */
#ifndef LML_MODEL_WAIT_REASON_H
#define LML_MODEL_WAIT_REASON_H

/* A sentence; NULL for NULL, and for a code that we do not know. */
const char *wait_reason_in_words(const char *reason);

#endif
