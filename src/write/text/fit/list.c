/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A line for each of several jobs, or for each partition of one job. */
#include "write/text/fit/fit.h"

#include <stdlib.h>

#include "util/text.h"
#include "write/text/table/columns.h"
#include "write/text/table/terminal.h"

/* The conditions of columns. */
enum {
    OF_JOBS = 1 << 0,
    OF_PARTITIONS = 1 << 1,
    SEVERAL_USERS = 1 << 2
};

struct row {
    const struct snapshot *snap;
    const struct job *job; /* NULL for a partition */
    struct outlook outlook;
};

static const struct outlook *outlook_in(const void *row)
{
    return &((const struct row *)row)->outlook;
}

static struct cell job_cell(const void *row)
{
    const struct job *job = ((const struct row *)row)->job;

    return cell_text(job_label_of_whole(job));
}

static struct cell user_cell(const void *row)
{
    return cell_text(((const struct row *)row)->job->owner);
}

static struct cell partition_cell(const void *row)
{
    return cell_text(outlook_in(row)->partition);
}

static struct cell verdict_cell(const void *row)
{
    return cell_text(verdict_name(outlook_in(row)->verdict));
}

static struct cell coloured_verdict_cell(const void *row)
{
    static const char *const colours[] = { [VERDICT_NEVER] = "red", [VERDICT_NOW] = "green" };
    enum verdict verdict = outlook_in(row)->verdict;
    struct cell cell = cell_text(verdict == VERDICT_NEVER ? "NEVER" : verdict_name(verdict));

    cell.colour = colours[verdict];
    return cell;
}

static struct cell when_cell(const void *row)
{
    const struct snapshot *snap = ((const struct row *)row)->snap;
    struct strbuf time = { 0 };

    if (outlook_in(row)->start_s <= 0 || !moment_is_known(snap->cluster.time))
        return cell_text(NULL);
    timeline_format_time(&time, snap, outlook_in(row)->start_s);
    return cell_take_text(&time);
}

static struct cell seconds_cell(const void *row)
{
    return cell_json(jsonout_number(outlook_in(row)->start_s));
}

static struct cell obstacle_cell(const void *row)
{
    const struct outlook *outlook = outlook_in(row);

    if (!outlook->obstacle && outlook->preempts)
        return cell_text("It preempts other jobs.");
    return cell_text(outlook->obstacle);
}

static const struct column row_columns[] = {
    { "JOB", .value = job_cell, .when = OF_JOBS },
    { "USER", .value = user_cell, .when = OF_JOBS | SEVERAL_USERS },
    { "PARTITION", "partition", .value = partition_cell, .when = OF_PARTITIONS },
    { "STARTS", .value = coloured_verdict_cell },
    { .key = "starts", .value = verdict_cell },
    { "WHEN", .value = when_cell },
    { .key = "start_in_seconds", .value = seconds_cell },
    { "IN THE WAY", "text", COLUMN_LONG, .value = obstacle_cell },
};

/* --- Partitions */

void fit_write_partitions(FILE *stream, const struct fit_report *report)
{
    const struct outlooks *outlooks = &report->start->outlooks;
    struct columns columns = COLUMNS_OF(row_columns, OF_PARTITIONS);
    struct table *table;

    if (outlooks->n == 0)
        return;
    fputs("\nIn each partition, the soonest first\n", stream);
    table = columns_create_table(&columns, stream);
    for (int i = 0; i < outlooks->n; i++)
        columns_add_row(&columns, table, NULL, &(struct row){ report->snap, NULL, outlooks->v[i] });
    table_finish(table);
}

json_t *fit_partitions_json(const struct fit_report *report)
{
    const struct outlooks *outlooks = &report->start->outlooks;
    struct columns columns = COLUMNS_OF(row_columns, OF_PARTITIONS);
    json_t *array = json_array();

    for (int i = 0; i < outlooks->n; i++)
        json_array_append_new(
            array, columns_json(&columns, &(struct row){ report->snap, NULL, outlooks->v[i] }));
    return array;
}

/* --- Jobs */

static bool has_several_users(const struct job_list *list)
{
    for (int i = 1; i < list->jobs.n; i++) {
        if (!text_equal(list->jobs.v[i].request.waiting->owner,
                        list->jobs.v[0].request.waiting->owner))
            return true;
    }
    return false;
}

void fit_write_list(FILE *stream, const struct snapshot *snap, const struct job_list *list)
{
    struct columns columns =
        COLUMNS_OF(row_columns, OF_JOBS | (has_several_users(list) ? SEVERAL_USERS : 0));
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < list->jobs.n; i++) {
        const struct listed_job *listed = &list->jobs.v[i];
        struct row row = { snap, listed->request.waiting,
                           forecast_outlook(&listed->start.forecast) };

        columns_add_row(&columns, table, NULL, &row);
    }
    table_finish(table);
}

/* --- Counts by cause */

/* "3 later: 2 limit, 1 resources" */
static void write_count(FILE *stream, const struct job_list *list, enum verdict verdict)
{
    int by_cause[WAIT_CAUSE_COUNT] = { 0 }, count = 0;
    struct strbuf causes = { 0 };
    char lead[32];

    for (int i = 0; i < list->jobs.n; i++) {
        struct outlook outlook = forecast_outlook(&list->jobs.v[i].start.forecast);

        count += outlook.verdict == verdict;
        if (outlook.verdict == verdict && outlook.cause != WAIT_CAUSE_COUNT)
            by_cause[outlook.cause]++;
    }
    for (enum wait_cause cause = 0; cause < WAIT_CAUSE_COUNT; cause++) {
        if (by_cause[cause] == 0)
            continue;
        strbuf_separate(&causes, ", ");
        strbuf_printf(&causes, "%d %s", by_cause[cause], wait_cause_name(cause));
    }
    snprintf(lead, sizeof lead, "%7d %s%s", count, verdict_name(verdict),
             causes.len > 0 ? ": " : "");
    if (count > 0)
        paragraph_write(stream, lead, "%s", strbuf_str(&causes));
    strbuf_release(&causes);
}

void fit_write_counts(FILE *stream, const struct snapshot *snap, const struct job_list *list)
{
    static const enum verdict verdicts[] = { VERDICT_NOW, VERDICT_LATER, VERDICT_UNKNOWN,
                                             VERDICT_NEVER };
    struct strbuf names = { 0 };
    struct ints hopeless = { 0 };

    fprintf(stream, "\n%d waiting job%s, by the first thing in the way\n", list->jobs.n,
            text_plural(list->jobs.n));
    for (int i = 0; i < ARRAY_LEN(verdicts); i++)
        write_count(stream, list, verdicts[i]);
    for (int i = 0; i < list->jobs.n; i++) {
        if (list->jobs.v[i].start.forecast.verdict == VERDICT_NEVER)
            vec_push(&hopeless, (int)(list->jobs.v[i].request.waiting - snap->jobs.v));
    }
    ints_sort(&hopeless);
    findings_name_jobs(&names, snap, &hopeless);
    if (hopeless.n > 0)
        paragraph_write(stream, "", "No waiting helps job%s %s.", text_plural(hopeless.n),
                        names.data);
    strbuf_release(&names);
    free(hopeless.v);
}
