/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/poll_options.h"

#include <stdlib.h>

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

/* To us, --cache names a file. To Perl, it turns the cache on or off. */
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

/* Its member is the whole struct. */
static const struct option_type cache_value = { .parse = parse_cache, .release = release_cache };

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
      .help = "how long it is fresh (default 180)" },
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
