/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/poll_settings.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

#define PERL_CACHE_NAME "LML_raw.xml"

enum {
    DEFAULT_MAX_AGE_S = 180
};

bool poll_settings_ignore_request(const struct poll_options *command_line,
                                  const struct perl_options *file)
{
    if (file->values[PERL_NOCHECKREQUEST])
        return perl_options_on(file, PERL_NOCHECKREQUEST);
    return perl_options_on(&command_line->perl, PERL_NOCHECKREQUEST);
}

/* PTP sends a cacheinterval of -1, "do not renew it", which says nothing about the age. */
static double max_age_of(const struct poll_options *command_line, const struct perl_options *merged)
{
    int64_t interval_s = text_number(merged->values[PERL_CACHEINTERVAL]);

    if (command_line->max_age_s >= 0)
        return command_line->max_age_s;
    if (interval_s < 0)
        interval_s = text_number(command_line->perl.values[PERL_CACHEINTERVAL]);
    return interval_s < 0 ? DEFAULT_MAX_AGE_S : (double)interval_s;
}

static void choose_cache(struct poll_settings *settings, const struct poll_options *command_line,
                         const struct perl_options *merged)
{
    const char *folder = merged->values[PERL_CACHEDIR];
    const char *interval = merged->values[PERL_CACHEINTERVAL];
    bool may_renew = !interval || text_number(interval) >= 0;

    if (command_line->cache) {
        settings->cache = xstrdup(command_line->cache);
    } else if (perl_options_on(merged, PERL_CACHEDIR)) {
        settings->cache = xasprintf("%s/" PERL_CACHE_NAME, folder);
        if (may_renew && !settings->anonymize)
            settings->renew_in = xstrdup(folder);
    }
}

void poll_settings_resolve(struct poll_settings *settings, const struct poll_options *command_line,
                           const struct perl_options *request, const struct perl_options *file,
                           bool anonymize)
{
    /* A user who asks PTP for fresh data gets it, whatever the file says. */
    bool wants_fresh_data = perl_options_off(request, PERL_CACHE);
    struct perl_options merged = { 0 };

    perl_options_override(&merged, &command_line->perl);
    perl_options_override(&merged, request);
    perl_options_override(&merged, file);

    settings->scheme = command_line->scheme;
    settings->anonymize = anonymize || perl_options_on(&merged, PERL_DEMO);
    settings->quiet = perl_options_on(&merged, PERL_QUIET);
    settings->verbose = perl_options_on(&merged, PERL_VERBOSE);
    settings->max_age_s = max_age_of(command_line, &merged);
    if (perl_options_on(&merged, PERL_RAWFILE))
        settings->rawfile = xstrdup(merged.values[PERL_RAWFILE]);
    else if (!wants_fresh_data && !perl_options_off(&merged, PERL_CACHE))
        choose_cache(settings, command_line, &merged);
    perl_options_release(&merged);
}

void poll_settings_release(struct poll_settings *settings)
{
    free(settings->rawfile);
    free(settings->cache);
    free(settings->renew_in);
}
