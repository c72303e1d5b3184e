/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Print every flag that this libslurm has a name for, in the form of scontrol's listings. */
#include <slurm/slurm.h>
#include <slurm/slurmdb.h>
#include <stdio.h>

/* libslurm exports these, but slurm.h does not declare them. */
char *slurm_node_state_string_complete(uint32_t state);
char *slurm_reservation_flags_string(reserve_info_t *reservation);
char *slurmdb_qos_flags_str(uint32_t flags);

int main(void)
{
    const uint32_t edits = QOS_FLAG_NOTSET | QOS_FLAG_ADD | QOS_FLAG_REMOVE;
    reserve_info_t reservation = { .flags = ~UINT64_C(0) >> 1 };

    for (uint32_t base = 0; base < NODE_STATE_END; base++) {
        if (base != NODE_STATE_ERROR) /* which has no name, and is no longer used */
            printf("NodeName=n State=%s\n",
                   slurm_node_state_string_complete(base | NODE_STATE_FLAGS));
    }
    printf("ReservationName=r Flags=%s\n", slurm_reservation_flags_string(&reservation));
    printf("QOS=q Flags=%s\n", slurmdb_qos_flags_str(~edits));
    return 0;
}
