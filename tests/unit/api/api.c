/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include <stdio.h>
#include <unistd.h>

#include "lml_slurm.h"

static const char cluster_text[] =
    "SwitchName=b Nodes=n[1,3]\n"
    "SwitchName=a Nodes=n[2,10]\n"
    "SwitchName=top Switches=a,b\n"
    "SwitchName=island Nodes=x1\n"
    "JobId=7 JobName=x UserId=u(1) JobState=RUNNING NodeList=n[2-3,10]\n"
    "JobId=8 JobName=x UserId=u(1) JobState=PENDING NodeList=\n";

static struct lml_slurm *open_text(const char *text, struct lml_slurm_error *error)
{
    char *path = xasprintf("%s/lml_slurm-XXXXXX", text_or(getenv("TMPDIR"), "/tmp"));
    FILE *file = xcheck(fdopen(mkstemp(path), "w"));
    struct lml_slurm *cluster;

    fputs(text, file);
    ck_assert_int_eq(fclose(file), 0);
    cluster = lml_slurm_open_file(path, error);
    unlink(path);
    free(path);
    return cluster;
}

START_TEST(a_jobs_nodes_come_in_display_order)
{
    struct lml_slurm *cluster = open_text(cluster_text, NULL);

    ck_assert_ptr_nonnull(cluster);
    ck_assert_int_eq(lml_slurm_node_count(cluster), 5);
    ck_assert_int_eq(lml_slurm_select_job(cluster, "7", NULL), 3);
    EXPECT_TEXT(lml_slurm_node_name(cluster, 0), "n3");
    EXPECT_TEXT(lml_slurm_node_path(cluster, 0), "top/b");
    EXPECT_TEXT(lml_slurm_node_code(cluster, 2), "1.1");
    ck_assert_int_eq(lml_slurm_node_index(cluster, 2), 3);
    ck_assert_int_eq(lml_slurm_node_find(cluster, "n10"), 2);
    ck_assert_int_eq(lml_slurm_node_find(cluster, "n1"), -1);
    ck_assert_int_eq(lml_slurm_hops(cluster, 0, 0), 0);
    ck_assert_int_eq(lml_slurm_hops(cluster, 1, 2), 1);
    ck_assert_int_eq(lml_slurm_hops(cluster, 0, 2), 3);
    ck_assert_int_eq(lml_slurm_select_hosts(cluster, "x1,n1,n1", NULL), 2);
    ck_assert_int_eq(lml_slurm_hops(cluster, 0, 1), -1);
    lml_slurm_close(cluster);
}
END_TEST

START_TEST(the_callers_own_job_comes_from_the_environment)
{
    struct lml_slurm *cluster = open_text(cluster_text, NULL);

    unsetenv("SLURM_JOB_NODELIST");
    setenv("SLURM_JOB_ID", "7", 1);
    ck_assert_int_eq(lml_slurm_select_job(cluster, NULL, NULL), 3);
    unsetenv("SLURM_JOB_ID");
    ck_assert_int_eq(lml_slurm_select_job(cluster, NULL, NULL), 5);
    lml_slurm_close(cluster);
}
END_TEST

static void make_mistakes(void)
{
    struct lml_slurm *cluster = open_text(cluster_text, NULL);
    struct lml_slurm_error error;

    ck_assert_ptr_null(lml_slurm_open_live(1, &error)); /* main() points SLURM_CONF at nothing */
    EXPECT_ERROR(error, "/nonexistent/slurm.conf");
    ck_assert_ptr_null(lml_slurm_open_file("/nonexistent/state", &error));
    EXPECT_ERROR(error, "/nonexistent/state");
    ck_assert_ptr_null(lml_slurm_open_file(NULL, NULL));
    ck_assert_ptr_null(open_text("<?xml version=\"1.0\"?>\n<lgui><objects></lgui>", &error));
    EXPECT_ERROR(error, "lml_slurm-");
    ck_assert_int_eq(lml_slurm_select_job(cluster, "9", &error), -1);
    EXPECT_ERROR(error, "unknown job \"9\"");
    ck_assert_int_eq(lml_slurm_select_job(cluster, "8", &error), -1);
    EXPECT_ERROR(error, "no nodes yet");
    ck_assert_int_eq(lml_slurm_select_hosts(cluster, "n[1-", &error), -1);
    EXPECT_ERROR(error, "bad host list");
    ck_assert_int_eq(lml_slurm_select_hosts(cluster, NULL, NULL), -1);
    ck_assert_int_eq(lml_slurm_node_count(cluster), 5);
    ck_assert_ptr_null(lml_slurm_node_name(cluster, 5));
    ck_assert_ptr_null(lml_slurm_node_code(cluster, -1));
    ck_assert_int_eq(lml_slurm_node_find(cluster, NULL), -1);
    ck_assert_int_eq(lml_slurm_hops(cluster, 0, 5), -1);
    lml_slurm_close(cluster);
    lml_slurm_close(NULL);
}

START_TEST(mistakes_are_returned_and_nothing_is_printed)
{
    FILE *printed = xcheck(tmpfile());
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);

    fflush(NULL);
    dup2(fileno(printed), STDOUT_FILENO);
    dup2(fileno(printed), STDERR_FILENO);
    make_mistakes();
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    ck_assert_int_eq(lseek(fileno(printed), 0, SEEK_END), 0);
    fclose(printed);
    close(out);
    close(err);
}
END_TEST

SUITE("api", a_jobs_nodes_come_in_display_order, the_callers_own_job_comes_from_the_environment,
      mistakes_are_returned_and_nothing_is_printed)
