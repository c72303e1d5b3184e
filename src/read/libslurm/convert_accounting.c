/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The controller's copy of the accounting data: associations and QOS. */
#include "read/libslurm/convert.h"

#include <slurm/slurmdb.h>
#include <stdlib.h>

#include "model/setting_table.h"
#include "read/libslurm/id_names.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* More than any real amount, and less than a snapshot can store. */
#define HIGHEST_AMOUNT INT64_C(999999999999999999)

struct infos VEC_OF(const void *);

/* One reply of slurm_load_assoc_mgr_info(). */
struct conversion {
    struct pipe_writer *pipe;
    const assoc_mgr_info_msg_t *reply;
    struct infos qos; /* of slurmdb_qos_rec_t */
};

/* The elements of one of Slurm's lists, which may be NULL. The caller frees the vector. */
static struct infos elements_of(void *list)
{
    void *walk = list ? slurm_list_iterator_create(list) : NULL; /* its type has had two names */
    struct infos infos = { 0 };
    const void *info;

    while (walk && (info = slurm_list_next(walk)))
        vec_push(&infos, info);
    return infos;
}

/* The QOS whose ids are in bits, with commas. */
static const char *qos_names(const struct conversion *conversion, bitstr_t *bits)
{
    struct strbuf names = { 0 };

    for (int i = 0; bits && i < conversion->qos.n; i++) {
        const slurmdb_qos_rec_t *qos = conversion->qos.v[i];

        if (qos->name && qos->id < slurm_bit_size(bits) && slurm_bit_test(bits, qos->id)) {
            strbuf_separate(&names, ",");
            strbuf_puts(&names, qos->name);
        }
    }
    return pool_take_text(&conversion->pipe->pool, &names);
}

static const char *qos_name(const struct conversion *conversion, uint32_t id)
{
    for (int i = 0; i < conversion->qos.n; i++) {
        const slurmdb_qos_rec_t *qos = conversion->qos.v[i];

        if (qos->id == id)
            return qos->name;
    }
    return NULL;
}

/* --- Preemption */

void convert_qos_list(struct pipe_writer *pipe, const assoc_mgr_info_msg_t *reply)
{
    struct conversion conversion = { pipe, reply, elements_of(reply->qos_list) };

    for (int i = 0; i < conversion.qos.n; i++) {
        const slurmdb_qos_rec_t *info = conversion.qos.v[i];
        struct qos qos;

        record_init(KIND_QOS, &qos);
        qos.name = info->name;
        qos.preempts = qos_names(&conversion, info->preempt_bitstr);
        if (info->preempt_mode && info->preempt_mode != NO_VAL16) /* else the cluster's holds */
            qos.preempt_mode = slurm_preempt_mode_string(info->preempt_mode);
        qos.grace_s = compat_known32(info->grace_time);
        if (qos.name)
            pipe_put(pipe, KIND_QOS, &qos);
    }
    free(conversion.qos.v);
}

/* --- Limits */

/* amounts has a number for each TRES of the reply, or is NULL. Each is divided by unit. */
static const struct tres_list *tres_in_units(const struct conversion *conversion,
                                             const uint64_t *amounts, int unit)
{
    struct tres_draft draft = { 0 };

    for (uint32_t i = 0; amounts && i < conversion->reply->tres_cnt; i++) {
        if (amounts[i] / (uint64_t)unit <= HIGHEST_AMOUNT / MINUTE_S)
            vec_push(&draft, (struct tres){ conversion->reply->tres_names[i],
                                            (int64_t)(amounts[i] / (uint64_t)unit) });
    }
    return tres_finish(&conversion->pipe->pool, &draft);
}

static const struct tres_list *tres_of(const struct conversion *conversion, const uint64_t *amounts)
{
    return tres_in_units(conversion, amounts, 1);
}

static int64_t whole_minutes(long double seconds)
{
    return seconds > 0 ? (int64_t)(MIN(seconds, HIGHEST_AMOUNT) / MINUTE_S) : 0;
}

/* The use that has decayed with time, and so is no whole number. */
static const struct tres_list *decayed_minutes(const struct conversion *conversion,
                                               const long double *seconds)
{
    struct tres_draft draft = { 0 };

    for (uint32_t i = 0; i < conversion->reply->tres_cnt; i++)
        vec_push(&draft, (struct tres){ conversion->reply->tres_names[i],
                                        seconds ? whole_minutes(seconds[i]) : 0 });
    return tres_finish(&conversion->pipe->pool, &draft);
}

/* NONE for what Slurm has in place of a factor that is not set. */
static int64_t millionths(double factor)
{
    return factor >= 0 && factor < NO_VAL ? (int64_t)(factor * (double)FACTOR_ONE + 0.5) : NONE;
}

/* Associations and QOS have these members under the same names. */
#define GROUP_LIMITS(conversion, info)                                                             \
    (struct job_sums)                                                                              \
    {                                                                                              \
        .jobs = compat_known32((info)->grp_jobs),                                                  \
        .accruing_jobs = compat_known32((info)->grp_jobs_accrue),                                  \
        .submitted_jobs = compat_known32((info)->grp_submit_jobs),                                 \
        .wall_s = compat_minutes_in_s((info)->grp_wall),                                           \
        .tres = tres_of(conversion, (info)->grp_tres_ctld),                                        \
        .tres_mins = tres_of(conversion, (info)->grp_tres_mins_ctld),                              \
        .tres_run_mins = tres_of(conversion, (info)->grp_tres_run_mins_ctld),                      \
    }
#define GROUP_USE(conversion, usage)                                                               \
    (struct job_sums)                                                                              \
    {                                                                                              \
        .accruing_jobs = (usage)->accrue_cnt,                                                      \
        .wall_s = whole_minutes((usage)->grp_used_wall) * MINUTE_S,                                \
        .tres = tres_of(conversion, (usage)->grp_used_tres),                                       \
        .tres_mins = decayed_minutes(conversion, (usage)->usage_tres_raw),                         \
        .tres_run_mins = tres_in_units(conversion, (usage)->grp_used_tres_run_secs, MINUTE_S),     \
    }

static void fill_association_limits(const struct conversion *conversion,
                                    const slurmdb_assoc_rec_t *info,
                                    struct association *association)
{
    association->group = GROUP_LIMITS(conversion, info);
    association->own.jobs = compat_known32(info->max_jobs);
    association->own.accruing_jobs = compat_known32(info->max_jobs_accrue);
    association->own.submitted_jobs = compat_known32(info->max_submit_jobs);
    association->per_job = (struct job_limits){
        .wall_s = compat_minutes_in_s(info->max_wall_pj),
        .tres = tres_of(conversion, info->max_tres_ctld),
        .tres_per_node = tres_of(conversion, info->max_tres_pn_ctld),
        .tres_mins = tres_of(conversion, info->max_tres_mins_ctld),
        .min_priority = compat_known32(info->min_prio_thresh),
    };
    association->used = GROUP_USE(conversion, info->usage);
    association->used.jobs = info->usage->used_jobs;
    association->used.submitted_jobs = info->usage->used_submit_jobs;
    job_sums_keep_limited(&conversion->pipe->pool, &association->used, &association->group);
}

static void convert_association(const struct conversion *conversion,
                                const slurmdb_assoc_rec_t *info)
{
    struct association association;

    record_init(KIND_ASSOCIATION, &association);
    association.account = info->acct;
    association.user = info->user;
    association.partition = info->partition;
    association.name = association_name(&conversion->pipe->pool, &association);
    association.shares = info->shares_raw;
    association.priority = compat_known32(info->priority);
    if (info->user) {
        association.flags = info->is_def ? ASSOCIATION_IS_DEFAULT : 0;
        association.qos = qos_names(conversion, info->usage->valid_qos);
        association.default_qos = qos_name(conversion, info->def_qos_id);
        association.fairshare = millionths(info->usage->fs_factor);
    } else {
        association.parent = info->parent_acct;
    }
    fill_association_limits(conversion, info, &association);
    pipe_put(conversion->pipe, KIND_ASSOCIATION, &association);
}

/* list has what each user, or each account, uses of a QOS that has these limits for each. */
static void convert_qos_uses(const struct conversion *conversion, const char *qos, void *list,
                             const struct job_sums *limits)
{
    struct pool *pool = &conversion->pipe->pool;
    struct infos infos = elements_of(list);

    for (int i = 0; i < infos.n; i++) {
        const slurmdb_used_limits_t *info = infos.v[i];
        struct qos_use use;

        record_init(KIND_QOS_USE, &use);
        use.used.jobs = info->jobs;
        use.used.accruing_jobs = info->accrue_cnt;
        use.used.submitted_jobs = info->submit_jobs;
        use.used.tres = tres_of(conversion, info->tres);
        use.used.tres_run_mins = tres_in_units(conversion, compat_run_seconds(info), MINUTE_S);
        if (!job_sums_count_against(&use.used, limits))
            continue;
        job_sums_keep_limited(pool, &use.used, limits);
        use.qos = qos;
        use.account = info->acct;
        use.user = info->acct ? NULL : user_name(info->uid);
        use.name = qos_use_name(pool, &use);
        pipe_put(conversion->pipe, KIND_QOS_USE, &use);
    }
    free(infos.v);
}

static void fill_qos_limits(const struct conversion *conversion, const slurmdb_qos_rec_t *info,
                            struct qos_limits *qos)
{
    qos->group = GROUP_LIMITS(conversion, info);
    qos->per_user.jobs = compat_known32(info->max_jobs_pu);
    qos->per_user.accruing_jobs = compat_known32(info->max_jobs_accrue_pu);
    qos->per_user.submitted_jobs = compat_known32(info->max_submit_jobs_pu);
    qos->per_user.tres = tres_of(conversion, info->max_tres_pu_ctld);
    qos->per_user.tres_run_mins = tres_of(conversion, info->max_tres_run_mins_pu_ctld);
    qos->per_account.jobs = compat_known32(info->max_jobs_pa);
    qos->per_account.accruing_jobs = compat_known32(info->max_jobs_accrue_pa);
    qos->per_account.submitted_jobs = compat_known32(info->max_submit_jobs_pa);
    qos->per_account.tres = tres_of(conversion, info->max_tres_pa_ctld);
    qos->per_account.tres_run_mins = tres_of(conversion, info->max_tres_run_mins_pa_ctld);
    qos->per_job = (struct job_limits){
        .wall_s = compat_minutes_in_s(info->max_wall_pj),
        .tres = tres_of(conversion, info->max_tres_pj_ctld),
        .tres_per_node = tres_of(conversion, info->max_tres_pn_ctld),
        .tres_mins = tres_of(conversion, info->max_tres_mins_pj_ctld),
        .min_tres = tres_of(conversion, info->min_tres_pj_ctld),
        .min_priority = compat_known32(info->min_prio_thresh),
    };
}

/* As of 26.05, the three bits above Relative are for slurmctld's own use, and the highest four bits
 * are no flags. */
static void note_qos_flags(struct pool *pool, uint32_t flags, const char **unmodelled)
{
    static const char *const names[] = { [3] = "EnforceUsageThreshold", [10] = "Relative" };
    const uint32_t internal = 0x3800, all = 0x0fffffff;
    uint32_t others = (flags & all & ~internal & ~(uint32_t)QOS_ALL_FLAGS) |
                      (flags & QOS_ENFORCES_USAGE_THRESHOLD);

    setting_note(pool, unmodelled, KIND_QOS_LIMITS, "Flags",
                 convert_name_bits(pool, others, names, ARRAY_LEN(names)));
}

static void convert_qos_limits(const struct conversion *conversion, const slurmdb_qos_rec_t *info)
{
    struct qos_limits qos;

    record_init(KIND_QOS_LIMITS, &qos);
    qos.name = info->name;
    qos.flags = info->flags & QOS_ALL_FLAGS;
    note_qos_flags(&conversion->pipe->pool, info->flags, &qos.unmodelled);
    qos.priority = compat_known32(info->priority);
    qos.usage_factor = millionths(info->usage_factor);
    qos.limit_factor = millionths(info->limit_factor);
    fill_qos_limits(conversion, info, &qos);
    qos.used = GROUP_USE(conversion, info->usage);
    qos.used.jobs = info->usage->grp_used_jobs;
    qos.used.submitted_jobs = info->usage->grp_used_submit_jobs;
    job_sums_keep_limited(&conversion->pipe->pool, &qos.used, &qos.group);
    pipe_put(conversion->pipe, KIND_QOS_LIMITS, &qos);
    convert_qos_uses(conversion, qos.name, info->usage->user_limit_list, &qos.per_user);
    convert_qos_uses(conversion, qos.name, info->usage->acct_limit_list, &qos.per_account);
}

static int compare_qos_names(const void *a, const void *b)
{
    const slurmdb_qos_rec_t *x = *(const void *const *)a, *y = *(const void *const *)b;

    return natsort_compare(text_or(x->name, ""), text_or(y->name, ""));
}

void convert_limits(struct pipe_writer *pipe, const assoc_mgr_info_msg_t *reply)
{
    struct conversion conversion = { pipe, reply, elements_of(reply->qos_list) };
    struct infos associations = elements_of(reply->assoc_list);

    vec_sort(&conversion.qos, compare_qos_names);
    for (int i = 0; i < associations.n; i++) {
        const slurmdb_assoc_rec_t *info = associations.v[i];

        if (info->usage)
            convert_association(&conversion, info);
    }
    for (int i = 0; i < conversion.qos.n; i++) {
        const slurmdb_qos_rec_t *info = conversion.qos.v[i];

        if (info->usage && info->name)
            convert_qos_limits(&conversion, info);
    }
    convert_end_listing(pipe, KIND_ASSOCIATION);
    convert_end_listing(pipe, KIND_QOS_LIMITS);
    free(associations.v);
    free(conversion.qos.v);
}
