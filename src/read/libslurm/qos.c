/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/qos.h"

#include <stdlib.h>

#include "read/libslurm/compat.h"
#include "read/libslurm/record_pipe.h"

#include <slurm/slurmdb.h>

struct records VEC_OF(slurmdb_qos_rec_t *);

static void send_one(struct strbuf *wire, const slurmdb_qos_rec_t *info, const struct records *all)
{
    struct strbuf preempts = { 0 };
    struct qos qos;

    for (int i = 0; info->preempt_bitstr && i < all->n; i++) {
        if (all->v[i]->id < slurm_bit_size(info->preempt_bitstr) &&
            slurm_bit_test(info->preempt_bitstr, all->v[i]->id)) {
            strbuf_separate(&preempts, ",");
            strbuf_puts(&preempts, all->v[i]->name);
        }
    }
    record_init(KIND_QOS, &qos);
    qos.name = info->name;
    qos.preempts = preempts.data;
    if (info->preempt_mode && info->preempt_mode != NO_VAL16) /* else it has the cluster's */
        qos.preempt_mode = slurm_preempt_mode_string(info->preempt_mode);
    qos.grace_s = info->grace_time < NO_VAL ? (int64_t)info->grace_time : NONE;
    record_pipe_put(wire, KIND_QOS, &qos);
    strbuf_release(&preempts);
}

int qos_send(struct strbuf *wire)
{
    assoc_mgr_info_request_msg_t request = { .flags = ASSOC_MGR_INFO_FLAG_QOS };
    assoc_mgr_info_msg_t *reply;
    struct records all = { 0 };

    if (slurm_load_assoc_mgr_info(&request, &reply) != SLURM_SUCCESS)
        return -1;
    if (reply->qos_list) {
        void *walk = slurm_list_iterator_create(reply->qos_list); /* its type has had two names */

        for (slurmdb_qos_rec_t *info; (info = slurm_list_next(walk));) {
            if (info->name)
                vec_push(&all, info);
        }
    }
    for (int i = 0; i < all.n; i++)
        send_one(wire, all.v[i], &all);
    free(all.v);
    return 0;
}
