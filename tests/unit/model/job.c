/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "read/scontrol/records.h"

/* Clocks in Berlin went from 02:00 to 03:00 on 29 March 2026. */
#define BEFORE_THE_CHANGE "2026-03-29T01:00:00"
#define AFTER_THE_CHANGE "2026-03-29T04:00:00"

static int64_t run_time_of(const struct snapshot *snap, const char *id)
{
    return snapshot_run_time_s(snap, snapshot_lookup(snap, KIND_JOB, id));
}

START_TEST(run_time_leaves_out_suspensions)
{
    struct snapshot *snap = draft_snapshot(
        "node n; cluster c time=2026-01-01T12:00:00;"
        "job 1 state=RUNNING dispatchdate=2026-01-01T10:00:00;"
        "job 2 state=RUNNING dispatchdate=2026-01-01T10:00:00 rundate=2026-01-01T11:50:00 ran=60;"
        "job 3 state=SUSPENDED dispatchdate=2026-01-01T10:00:00 rundate=2026-01-01T10:01:00 ran=60;"
        "job 4 state=FAILED dispatchdate=2026-01-01T10:00:00 rundate=2026-01-01T11:00:00 ran=60 "
        "enddate=2026-01-01T11:00:05;"
        "job 5 state=PENDING dispatchdate=2026-01-01T10:00:00");

    ck_assert_int_eq(run_time_of(snap, "1"), 7200);
    ck_assert_int_eq(run_time_of(snap, "2"), 660);
    ck_assert_int_eq(run_time_of(snap, "3"), 60);
    ck_assert_int_eq(run_time_of(snap, "4"), 65);
    ck_assert_int_eq(run_time_of(snap, "5"), NONE);
    snapshot_destroy(snap);
}
END_TEST

START_TEST(instants_give_the_run_time_across_a_change_of_the_clocks)
{
    struct snapshot *snap = draft_snapshot(
        "node n; cluster c time=" AFTER_THE_CHANGE " time_epoch=1774749600;"
        "job 1 state=RUNNING dispatchdate=" BEFORE_THE_CHANGE " dispatchdate_epoch=1774742400");

    ck_assert_int_eq(run_time_of(snap, "1"), 7200);
    snapshot_destroy(snap);
}
END_TEST

START_TEST(the_listed_run_time_holds_across_a_change_of_the_clocks)
{
    static const char listing[] =
        "NodeName=n CPUTot=1\n"
        "JobId=1 JobState=RUNNING RunTime=02:00:00 StartTime=" BEFORE_THE_CHANGE "\n"
        "JobId=2 JobState=RUNNING RunTime=00:00:00 StartTime=" AFTER_THE_CHANGE "\n"
        "JobId=3 JobState=FAILED RunTime=02:00:00 StartTime=" BEFORE_THE_CHANGE
        " EndTime=" AFTER_THE_CHANGE "\n";
    struct builder *builder = builder_create();
    struct error err;
    struct input *in = input_from_memory("listing", listing, strlen(listing), &err);
    struct snapshot *snap;

    ck_assert_int_eq(records_read(builder, in, &err), 0);
    snap = builder_finish(builder, NULL, &err);
    ck_assert_int_eq(run_time_of(snap, "1"), 7200);
    ck_assert_int_eq(run_time_of(snap, "2"), 0);
    ck_assert_int_eq(run_time_of(snap, "3"), 7200);
    snapshot_destroy(snap);
    builder_destroy(builder);
    input_close(in);
}
END_TEST

SUITE("job", run_time_leaves_out_suspensions,
      instants_give_the_run_time_across_a_change_of_the_clocks,
      the_listed_run_time_holds_across_a_change_of_the_clocks)
