/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Why a job cannot have a node, or cannot run although it could have some. */
#ifndef LML_ANALYSE_PLACEMENT_CAUSE_H
#define LML_ANALYSE_PLACEMENT_CAUSE_H

/* A node counts for the first that applies. */
enum cause {
    CAUSE_NONE,

    /* of one node */
    CAUSE_PARTITION,
    CAUSE_EXCLUDED,
    CAUSE_STATE,
    CAUSE_RESERVATION,
    CAUSE_FEATURE,
    CAUSE_GPU_TYPE,
    CAUSE_GPUS,
    CAUSE_GRES,
    CAUSE_SHARING,
    CAUSE_CPUS,
    CAUSE_MEMORY,

    /* of the job as a whole */
    CAUSE_LIMIT,
    CAUSE_LICENSES,
    CAUSE_NODES,
    CAUSE_SWITCHES,
    CAUSE_COUNT
};

#endif
