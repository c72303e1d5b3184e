/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/driver.h"

#include <stdlib.h>

#include "cli/command.h"
#include "cli/run.h"
#include "ptp/poll.h"
#include "util/text.h"
#include "util/xalloc.h"

#define MEMBER(name) offsetof(struct poll_options, name)
#define PERL_MEMBER(option) MEMBER(perl.values[option])

static void release_perl_value(void *member)
{
    char **value = member;

    free(*value);
    *value = NULL;
}

static int parse_perl_value(void *member, const char *value, struct error *err)
{
    (void)err;
    release_perl_value(member);
    *(char **)member = xstrdup(text_or(value, "1"));
    return 0;
}

static const struct option_type perl_value = { .parse = parse_perl_value,
                                               .release = release_perl_value };

/* To us, --cache names a file. To Perl, -cache=0 and -cache=1 turn the cache off and on. */
static bool is_on_or_off(const char *value)
{
    return text_in_list("0 1", ' ', value);
}

static int parse_cache(void *member, const char *value, struct error *err)
{
    struct poll_options *options = member;

    if (is_on_or_off(value))
        return parse_perl_value(&options->perl.values[PERL_CACHE], value, err);
    options->cache = value;
    return 0;
}

static void release_cache(void *member)
{
    struct poll_options *options = member;

    release_perl_value(&options->perl.values[PERL_CACHE]);
}

static bool have_same_meaning(const char *one, const char *other)
{
    return is_on_or_off(one) == is_on_or_off(other);
}

/* The member of this type is the whole struct poll_options. */
static const struct option_type cache_value = { .parse = parse_cache,
                                                .release = release_cache,
                                                .share_member = have_same_meaning };

static int parse_scheme(void *member, const char *value, struct error *err)
{
    enum scheme_choice *choice = member;

    if (text_equal(value, "site"))
        *choice = SCHEME_SITE;
    else if (text_equal(value, "switch"))
        *choice = SCHEME_SWITCH;
    else
        return error_set(err, "\"%s\" is neither site nor switch", value);
    return 0;
}

static const struct option_type scheme_value = { .parse = parse_scheme };

static const struct option poll_table[] = {
    { .name = "scheme",
      .value_name = "site|switch",
      .type = &scheme_value,
      .member = MEMBER(scheme),
      .help = "always show the site's own scheme, or the switches" },
    { .name = "cache",
      .one_dash = true,
      .value_name = "FILE",
      .type = &cache_value,
      .help = "answer from this snapshot while it is fresh" },
    { .name = "max-age",
      .value_name = "SECONDS",
      .type = &option_seconds,
      .member = MEMBER(max_age_s),
      .help = "how long the cache is fresh (default 180)" },
    { .name = "pause",
      .value_name = "SECONDS",
      .type = &option_seconds,
      .member = MEMBER(pause_s),
      .help = "how long to wait before failing (default 5)" },
    { 0 },
};

static const struct option perl_table[] = {
    { .name = "rawfile",
      .one_dash = true,
      .value_name = "FILE",
      .type = &perl_value,
      .member = PERL_MEMBER(PERL_RAWFILE) },
    { .name = "cachedir",
      .one_dash = true,
      .value_name = "DIR",
      .type = &perl_value,
      .member = PERL_MEMBER(PERL_CACHEDIR) },
    { .name = "cacheinterval",
      .one_dash = true,
      .value_name = "SECONDS",
      .type = &perl_value,
      .member = PERL_MEMBER(PERL_CACHEINTERVAL) },
    { .name = "demo", .one_dash = true, .type = &perl_value, .member = PERL_MEMBER(PERL_DEMO) },
    { .name = "verbose",
      .one_dash = true,
      .type = &perl_value,
      .member = PERL_MEMBER(PERL_VERBOSE) },
    { .name = "nocheckrequest",
      .one_dash = true,
      .type = &perl_value,
      .member = PERL_MEMBER(PERL_NOCHECKREQUEST) },
    { 0 },
};

static const struct poll_options defaults = { .max_age_s = -1, .pause_s = POLL_DEFAULT_PAUSE_S };

const struct option_group poll_group = {
    .options = poll_table,
    .section = SECTION_COMMAND,
    .size = sizeof defaults,
    .defaults = &defaults,
};
const struct option_group perl_group = {
    .options = perl_table,
    .section = SECTION_ALSO,
    .extends = &poll_group,
};

struct hook_option poll_option_for_hook(const struct option *option, const char *value)
{
    bool is_cache = option->type == &cache_value;

    return (struct hook_option){
        .name = option->name,
        .value = value,
        .is_path = is_cache ? !is_on_or_off(value) : option_takes_path(option),
        .may_be_absent = is_cache || text_equal(option->name, "cachedir"),
    };
}

/* Options of PTP's Perl server that mean nothing to us. */
static const struct option ignored_table[] = {
    { .name = "tmpdir", .one_dash = true, .value_name = "DIR" },
    { .name = "permdir", .one_dash = true, .value_name = "DIR" },
    { .name = "rms", .one_dash = true, .value_name = "NAME" },
    { .name = "keeptmp", .one_dash = true },
    { .name = "keepperm", .one_dash = true },
    { .name = "test", .one_dash = true },
    { .name = "dump", .one_dash = true },
    { 0 },
};

static const struct option_group ignored_group = {
    .options = ignored_table,
    .section = SECTION_HIDDEN,
    .extends = &poll_group,
};

static int answer(struct run *run, struct poll *poll, const char *output, struct error *err)
{
    FILE *stream;
    int rc;

    if (poll_is_quiet(poll))
        run->quiet = true;
    run_show_progress(run, &run->source);
    rc = poll_load(poll, err);
    run_clear_progress(run, &run->source);
    if (rc < 0)
        return -1;
    run_guard_output(run, poll_snapshot(poll)); /* PTP needs the caller's jobs in any case */
    stream = run_output_to(run, output, err);
    if (!stream)
        return -1;
    poll_write_answer(poll, stream);
    return EXIT_DONE;
}

static int run_driver(struct run *run, struct error *err)
{
    const struct poll_options *options = args_values(run->args, &poll_group);
    const struct names *operands = &run->args->operands;
    const char *request = "-", *output = "-";
    struct poll *poll;
    int status;

    if (operands->n == 1)
        return command_refuse_operands(&driver_command, err);
    if (operands->n == 2) {
        request = operands->v[0];
        output = operands->v[1];
    }
    poll = poll_create(request, options, &run->source, &run->notes, err);
    if (!poll)
        return -1;
    status = answer(run, poll, output, err);
    poll_destroy(poll);
    return status;
}

static void pause_after_failure(const struct args *args)
{
    poll_pause(args_values(args, &poll_group));
}

const struct command driver_command = {
    .name = "driver",
    .usage = "[REQUEST OUTPUT]",
    .summary = "Answer one poll of Eclipse PTP",
    .example = "driver request.xml answer.xml",
    .max_operands = 2,
    .groups = OPTION_GROUPS(&poll_group, &display_group, &source_group, &general_group, &perl_group,
                            &ignored_group),
    .run = run_driver,
    .after_failure = pause_after_failure,
};
