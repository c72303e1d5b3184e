/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Run times that dates alone get wrong. Private to the model. */
#ifndef LML_MODEL_BUILD_RUN_TIMES_H
#define LML_MODEL_BUILD_RUN_TIMES_H

#include "model/store.h"

/* scontrol's dates have no zone, so their difference is an hour off across a change of daylight
 * saving time. The run time that it prints is right: keep that, where the two disagree. */
void run_times_correct(struct store *store);

#endif
