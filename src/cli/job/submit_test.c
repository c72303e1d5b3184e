/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/job/submit_test.h"

#include <stdlib.h>
#include <string.h>

#include "read/libslurm/live.h"
#include "util/subprocess.h"
#include "util/text.h"
#include "util/xalloc.h"

/* sbatch exits with 1 for every failure, and tells the cause only in words. */
static const struct {
    const char *words;
    enum submit_outcome outcome;
} causes[] = {
    { "Requested node configuration is not available", TEST_FOUND_NO_NODES },
    { "Requested partition configuration not available", TEST_FOUND_NO_NODES },
    { "Requested topology configuration is not available", TEST_FOUND_NO_NODES },
    { "Licenses currently unavailable", TEST_FOUND_BUSY },
    { "Required node not available", TEST_FOUND_BUSY },
    { "Requested nodes are busy", TEST_FOUND_BUSY },
    { "Invalid time specified", TEST_FOUND_BUSY }, /* the job's reservation has not begun */
    { "Requested reservation not usable now", TEST_FOUND_BUSY },
    { "Requested reservation is in use", TEST_FOUND_BUSY },
    { "due to maintenance reservation", TEST_FOUND_BUSY },
    { "Unable to contact slurm controller", TEST_FAILED },
    { "Socket timed out", TEST_FAILED },
    { "Zero Bytes were transmitted", TEST_FAILED },
    { "authentication error", TEST_FAILED },
    { "Resource temporarily unavailable", TEST_FAILED },
    { "in standby mode", TEST_FAILED },
    { "sbatch: fatal: ", TEST_FAILED },
};

/* Options that make sbatch talk, wait or read, or that only delay the job. */
#define NOT_FOR_TEST                                                                               \
    "begin cluster clusters dependency export-file get-user-env hold parsable quiet test-only "    \
    "verbose wait wrap"

static const char *word_of(const struct given_option *given, struct strtab *texts)
{
    if (!given->option)
        return given->value;
    if (!given->value)
        return strtab_printf(texts, "--%s", given->option->name);
    return strtab_printf(texts, "--%s=%s", given->option->name, given->value);
}

/* sbatch gets the options as we have read them, and never the script. Every component has
 * --test-only, since sbatch forgets that option between components. */
static void add_component(struct names *arguments, const struct given_options *options,
                          struct strtab *texts)
{
    vec_push(arguments, "--test-only");
    for (int i = 0; i < options->n; i++) {
        const struct given_option *given = &options->v[i];

        if (given->is_of_sbatch && !given_option_is(given, NOT_FOR_TEST))
            vec_push(arguments, word_of(given, texts));
    }
    vec_push(arguments, "--wrap=true");
}

static int exec_sbatch(const void *arguments)
{
    variables_unset_for_sbatch();
    return live_exec_command("sbatch", arguments);
}

/* Join the lines of sbatch's complaint, without their prefixes. */
static void take_words(struct error *said, const char *log)
{
    static const char *const leads[] = { "sbatch: ", "error: ", "allocation failure: " };
    struct strbuf words = { 0 };
    char *copy = xstrdup(log), *rest = copy;

    while (rest) {
        const char *line = strsep(&rest, "\n");

        for (int i = 0; i < ARRAY_LEN(leads); i++)
            line = text_or(text_after(line, leads[i]), line);
        if (!*line || text_after(line, "Try \"sbatch"))
            continue;
        strbuf_separate(&words, "; ");
        strbuf_puts(&words, line);
    }
    error_format(said, "%.600s", strbuf_str(&words));
    strbuf_release(&words);
    free(copy);
}

static struct submit_test judge_failure(const struct subprocess *sbatch)
{
    struct submit_test test = { .outcome = TEST_FAILED };
    const char *log = strbuf_str(&sbatch->log);

    if (sbatch->timed_out || sbatch->signal || sbatch->exit_code == SUBPROCESS_NOT_RUN || !*log) {
        subprocess_describe(sbatch, &test.said);
        return test;
    }
    test.outcome = TEST_REFUSED;
    for (int i = 0; i < ARRAY_LEN(causes); i++) {
        if (strstr(log, causes[i].words))
            test.outcome = causes[i].outcome;
    }
    take_words(&test.said, log);
    return test;
}

/* From "Job 7 to start at ... on nodes n1 in partition batch". The time in that line is of no use
 * on a busy cluster. */
static char *partition_named(const char *log)
{
    const char *line = strstr(log, " to start at ");
    const char *name = text_after(line ? strstr(line, " in partition ") : NULL, " in partition ");
    size_t len = name ? strcspn(name, "\n") : 0;

    return len > 0 && name[len] == '\n' ? xstrndup(name, len) : NULL;
}

struct submit_test submit_test_run(const struct submission *submission, double timeout_s,
                                   char **partition)
{
    struct submit_test test = { .outcome = TEST_FAILED };
    struct subprocess sbatch = { 0 };
    struct names arguments = { 0 };
    struct strtab texts = { 0 };

    for (int i = 0; i < submission->components.n; i++) {
        if (i > 0)
            vec_push(&arguments, ":");
        add_component(&arguments, &submission->components.v[i].given, &texts);
    }
    vec_push(&arguments, NULL);
    if (subprocess_call(&sbatch, exec_sbatch, arguments.v, subprocess_deadline(timeout_s),
                        &test.said) == 0) {
        test = sbatch.exit_code == 0 ? (struct submit_test){ .outcome = TEST_ACCEPTED }
                                     : judge_failure(&sbatch);
    }
    if (test.outcome == TEST_ACCEPTED)
        *partition = partition_named(strbuf_str(&sbatch.log));
    test.stands_in = submission->tool != TOOL_SBATCH;
    subprocess_release(&sbatch);
    strtab_release(&texts);
    free(arguments.v);
    return test;
}
