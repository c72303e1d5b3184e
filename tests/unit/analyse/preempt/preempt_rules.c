/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/preempt/rules.h"

#define RUNS "state=RUNNING nodelist=n1 "
#define TIERS                                                                                      \
    "partition low tier=1; partition safe tier=1 preempt_mode=OFF; partition high,peer tier=5;"    \
    "partition kill tier=1 preempt_mode=CANCEL; partition top tier=9;"
#define QOSES "qos fast preempts=slow,safe; qos slow,other; qos safe preempt_mode=OFF;"

/* The jobs that one of priority 100 in partition high and QOS fast may preempt. */
static void expect_preemptable(const char *settings, const char *jobs, const char *wanted)
{
    struct snapshot *snap =
        draft_snapshot("cluster c time=2024-01-01T12:00:00 %s; %s", settings, jobs);
    struct ints all_jobs = { 0 };
    enum freed *freed;
    struct strbuf got = { 0 };

    for (int i = 0; i < snap->jobs.n; i++)
        vec_push(&all_jobs, i);
    freed = preempt_rules_freed(snap, &all_jobs, "high", "fast", 100);
    for (int i = 0; i < snap->jobs.n; i++)
        strbuf_puts(&got, freed[i] != FREED_NOTHING ? snap->jobs.v[i].id : "");
    EXPECT_TEXT(strbuf_str(&got), wanted);
    strbuf_release(&got);
    free(freed);
    free(all_jobs.v);
    snapshot_destroy(snap);
}

START_TEST(by_partition_only_a_lower_tier_with_a_mode_is_preemptable)
{
    const char *jobs =
        TIERS "job 1 " RUNS "queue=low; job 2 " RUNS "queue=safe;"
              "job 3 " RUNS "queue=peer; job 4 " RUNS "queue=top;"
              "job 5 state=SUSPENDED nodelist=n1 queue=kill; job 6 state=PENDING queue=low";

    expect_preemptable("preempt_type=partition_prio preempt_mode=GANG,SUSPEND", jobs, "15");
    expect_preemptable("preempt_type=partition_prio preempt_mode=OFF", jobs, "");
    expect_preemptable("preempt_type=none", jobs, "");
    expect_preemptable("", jobs, "5");
}
END_TEST

START_TEST(by_qos_the_listed_ones_are_preemptable_and_the_same_only_within)
{
    const char *jobs =
        QOSES "job 1 " RUNS "qos=slow priority=500; job 2 " RUNS "qos=other;"
              "job 3 " RUNS "qos=fast priority=99; job 4 " RUNS "qos=fast priority=100;"
              "job 5 " RUNS "qos=safe";

    expect_preemptable("preempt_type=qos preempt_mode=REQUEUE", jobs, "1");
    expect_preemptable("preempt_type=qos preempt_mode=REQUEUE,WITHIN", jobs, "13");
}
END_TEST

START_TEST(a_qos_with_only_flags_for_a_mode_does_not_take_the_clusters)
{
    const char *settings = "preempt_type=qos preempt_mode=CANCEL";

    expect_preemptable(
        settings,
        "qos fast preempts=a,b; qos a preempt_mode=WITHIN; qos b preempt_mode=WITHIN,REQUEUE;"
        "job 1 " RUNS "qos=a; job 2 " RUNS "qos=b",
        "2");
    expect_preemptable(settings,
                       "qos fast preempts=a preempt_mode=WITHIN,UNKNOWN; qos a;"
                       "job 1 " RUNS "qos=a priority=99; job 2 " RUNS "qos=a priority=100",
                       "1");
}
END_TEST

START_TEST(the_priority_flag_is_strict_only_by_qos)
{
    const char *jobs = TIERS QOSES "job 1 " RUNS "queue=low qos=slow priority=99;"
                                   "job 2 " RUNS "queue=low qos=slow priority=100;"
                                   "job 3 " RUNS "queue=low qos=slow priority=101";

    expect_preemptable("preempt_type=partition_prio preempt_mode=CANCEL,PRIORITY", jobs, "12");
    expect_preemptable("preempt_type=qos preempt_mode=CANCEL,PRIORITY", jobs, "1");
}
END_TEST

START_TEST(time_and_priority_can_exempt_a_job)
{
    expect_preemptable("exempt_priority=50",
                       TIERS "job 1 " RUNS "queue=kill preemptdate=2024-01-01T12:00:00;"
                             "job 2 " RUNS "queue=kill preemptdate=2024-01-01T12:00:01;"
                             "job 3 " RUNS "queue=kill priority=50; job 4 " RUNS
                             "queue=kill priority=51",
                       "13");
}
END_TEST

START_TEST(a_heterogeneous_job_is_preemptable_whole_or_not_at_all)
{
    expect_preemptable("",
                       TIERS "job [1-2] " RUNS "queue=kill het_id=1; job 3 " RUNS
                             "queue=kill het_id=3;"
                             "job 4 " RUNS "queue=top het_id=3",
                       "12");
}
END_TEST

SUITE("preempt_rules", by_partition_only_a_lower_tier_with_a_mode_is_preemptable,
      by_qos_the_listed_ones_are_preemptable_and_the_same_only_within,
      a_qos_with_only_flags_for_a_mode_does_not_take_the_clusters,
      the_priority_flag_is_strict_only_by_qos, time_and_priority_can_exempt_a_job,
      a_heterogeneous_job_is_preemptable_whole_or_not_at_all)
