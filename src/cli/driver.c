/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One poll of PTP. As for LML_da_driver.pl, the request's options override those of the
 * command line, and .LML_da_options overrides both. */
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/command.h"
#include "ptp/cache.h"
#include "ptp/request.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/lml/lml.h"

enum {
    DEFAULT_MAX_AGE_S = 180
};

struct poll {
    struct view view;
    struct perl_options options;
    bool forced;      /* the user has asked for fresh data */
    char *cache;      /* NULL if none is to be used */
    bool keeps_cache; /* Perl's kind, which whoever finds it stale renews */
};

static int read_request(struct run *run, struct poll *poll, struct error *err)
{
    const struct names *operands = &run->args.operands;
    struct perl_options asked = { 0 }, filed = { 0 };
    struct strbuf bytes = { 0 };
    struct error why;

    if (request_fetch(operands->n > 1 ? operands->v[1] : "-", &bytes, err) < 0) {
        strbuf_release(&bytes);
        return -1;
    }
    if (perl_options_read(&filed, PERL_OPTIONS_FILE, &why) < 0)
        run_note(run, "warning: %s", why.text);
    perl_options_override(&poll->options, &run->args.perl);
    perl_options_override(&poll->options, &filed);
    if (!perl_options_on(&poll->options, DA_NOCHECKREQUEST) &&
        request_parse(strbuf_str(&bytes), bytes.len, &poll->view, &asked, &why) < 0)
        run_note(run, "warning: using the default layout: %s", why.text);
    poll->forced = asked.values[DA_CACHE] && !perl_options_on(&asked, DA_CACHE);
    perl_options_override(&poll->options, &asked);
    perl_options_override(&poll->options, &filed);
    perl_options_release(&asked);
    perl_options_release(&filed);
    strbuf_release(&bytes);
    return 0;
}

static void apply_options(struct run *run, struct poll *poll)
{
    const struct perl_options *options = &poll->options;
    struct args *args = &run->args;
    /* PTP sends -1, "do not renew it", which says nothing about its age. */
    int64_t interval_s = text_number(options->values[DA_CACHEINTERVAL]);
    int64_t age_s = interval_s < 0 ? text_number(args->perl.values[DA_CACHEINTERVAL]) : interval_s;

    args->anonymize = args->anonymize || perl_options_on(options, DA_DEMO);
    args->quiet = args->quiet || perl_options_on(options, DA_QUIET);
    if (args->max_age_s < 0)
        args->max_age_s = age_s < 0 ? DEFAULT_MAX_AGE_S : (double)age_s;
    if (perl_options_on(options, DA_RAWFILE)) {
        args->source.inputs.n = 0;
        vec_push(&args->source.inputs, options->values[DA_RAWFILE]);
        return;
    }
    if (poll->forced || (options->values[DA_CACHE] && !perl_options_on(options, DA_CACHE)))
        return;
    if (args->cache) {
        poll->cache = xstrdup(args->cache);
    } else if (perl_options_on(options, DA_CACHEDIR)) {
        poll->cache = xasprintf("%s/LML_raw.xml", options->values[DA_CACHEDIR]);
        poll->keeps_cache =
            !args->anonymize && (!options->values[DA_CACHEINTERVAL] || interval_s >= 0);
    }
}

static bool load_cache(struct run *run, const struct poll *poll)
{
    struct source *source = &run->args.source;
    int inputs = source->inputs.n;
    struct error why;

    source->opened = cache_open(poll->cache, run->args.max_age_s, &why);
    source->is_cache = true;
    source->inputs.n = 0;
    if (!source->opened || run_load(run, &why) < 0)
        run_note(run, "warning: the cache is not used: %s", why.text);
    input_close(source->opened);
    source->opened = NULL;
    source->is_cache = false;
    source->inputs.n = inputs;
    return run->snap != NULL;
}

static void renew_cache(struct run *run, const struct poll *poll)
{
    struct outfile *out;
    struct error why;

    mkdir(poll->options.values[DA_CACHEDIR], 0755);
    out = outfile_open(poll->cache, &why);
    if (out) {
        run_note_exposure(run, out);
        lml_write(outfile_stream(out), run->snap, run->display, LML_SNAPSHOT, NULL);
    }
    if (!out || outfile_commit(out, &why) < 0)
        run_note(run, "warning: the cache is not renewed: %s", why.text);
    outfile_destroy(out);
}

static int answer(struct run *run, struct poll *poll, struct error *err)
{
    const struct names *inputs = &run->args.source.inputs;
    bool cached;
    FILE *stream;

    if (read_request(run, poll, err) < 0)
        return -1;
    apply_options(run, poll);
    cached = poll->cache && load_cache(run, poll);
    if (!cached && run_load(run, err) < 0)
        return -1;
    if (!cached && poll->keeps_cache)
        renew_cache(run, poll);
    if (perl_options_on(&poll->options, DA_VERBOSE))
        run_note(run, "%d nodes and %d jobs from %s", run->snap->nodes.n, run->snap->jobs.n,
                 cached      ? poll->cache
                 : inputs->n ? inputs->v[0]
                             : "slurmctld");
    run->args.output = run->args.operands.n > 2 ? run->args.operands.v[2] : NULL;
    stream = run_output(run, err);
    if (!stream)
        return -1;
    lml_write(stream, run->snap, run->display, LML_ANSWER, &poll->view);
    return EXIT_DONE;
}

int cmd_driver(struct run *run, struct error *err)
{
    struct poll poll = { 0 };
    int status = answer(run, &poll, err);

    view_release(&poll.view);
    perl_options_release(&poll.options);
    free(poll.cache);
    return status;
}
