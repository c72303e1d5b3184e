/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/qos.h"

#include <stdlib.h>

#include "read/libslurm/compat.h"

#include <slurm/slurmdb.h>

struct qos_infos VEC_OF(slurmdb_qos_rec_t *);

static bool preempts(const slurmdb_qos_rec_t *info, const slurmdb_qos_rec_t *other)
{
    if (!info->preempt_bitstr || other->id >= slurm_bit_size(info->preempt_bitstr))
        return false;
    return slurm_bit_test(info->preempt_bitstr, other->id);
}

static void send_one(struct pipe_writer *pipe, const slurmdb_qos_rec_t *info,
                     const struct qos_infos *all)
{
    struct strbuf victims = { 0 };
    struct qos qos;

    for (int i = 0; i < all->n; i++) {
        if (preempts(info, all->v[i])) {
            strbuf_separate(&victims, ",");
            strbuf_puts(&victims, all->v[i]->name);
        }
    }
    record_init(KIND_QOS, &qos);
    qos.name = info->name;
    qos.preempts = victims.data;
    if (info->preempt_mode && info->preempt_mode != NO_VAL16) /* else it has the cluster's */
        qos.preempt_mode = slurm_preempt_mode_string(info->preempt_mode);
    qos.grace_s = compat_known32(info->grace_time);
    pipe_put(pipe, KIND_QOS, &qos);
    strbuf_release(&victims);
}

int qos_send(struct pipe_writer *pipe)
{
    assoc_mgr_info_request_msg_t request = { .flags = ASSOC_MGR_INFO_FLAG_QOS };
    assoc_mgr_info_msg_t *reply;
    struct qos_infos all = { 0 };

    if (slurm_load_assoc_mgr_info(&request, &reply) != SLURM_SUCCESS)
        return -1;
    if (reply->qos_list) {
        void *walk = slurm_list_iterator_create(reply->qos_list); /* its type has had two names */

        for (slurmdb_qos_rec_t *info = slurm_list_next(walk); info; info = slurm_list_next(walk)) {
            if (info->name)
                vec_push(&all, info);
        }
    }
    for (int i = 0; i < all.n; i++)
        send_one(pipe, all.v[i], &all);
    free(all.v);
    return 0;
}
