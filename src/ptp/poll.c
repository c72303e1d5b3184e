/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/poll.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "analyse/layout/scheme.h"
#include "ptp/cache.h"
#include "ptp/request.h"
#include "ptp/why.h"
#include "read/libslurm/id_names.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/lml/lml.h"

/* --- The settings. Perl's options come from three sources. As for LML_da_driver.pl, the request
 * overrides the command line, and .LML_da_options overrides both. */

#define PERL_CACHE_NAME "LML_raw.xml"

enum {
    DEFAULT_MAX_AGE_S = 180
};

struct poll_settings {
    char *rawfile; /* to read in place of the source, or NULL */
    char *cache;   /* to try before the source, or NULL */
    double max_age_s;

    /* Unless NULL, the cache is of Perl's kind and lies in this folder. A poll that cannot use such
     * a cache renews it. */
    char *renew_in;

    enum scheme_choice scheme;
    bool anonymize, quiet, verbose;
};

/* Whether -nocheckrequest is in force, which a request cannot itself ask for. */
static bool ignores_request(const struct poll_options *command_line,
                            const struct perl_options *file)
{
    if (file->values[PERL_NOCHECKREQUEST])
        return perl_options_on(file, PERL_NOCHECKREQUEST);
    return perl_options_on(&command_line->perl, PERL_NOCHECKREQUEST);
}

/* PTP sends a cacheinterval of -1, "do not renew the cache", which says nothing about the age. */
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

/* Fill the zeroed settings. anonymize is whether the source is anonymous in any case. */
static void resolve_settings(struct poll_settings *settings,
                             const struct poll_options *command_line,
                             const struct perl_options *request, const struct perl_options *file,
                             bool anonymize)
{
    /* A user who asks PTP for fresh data gets it, whatever .LML_da_options says. */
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

/* --- The switches, or a site's scheme */

#define PERL_MASK "n%06d" /* how PTP's Perl server names nodes without a <schemehint> */

static bool is_from_perl(const struct schemehint *hint)
{
    for (int i = 0; i < hint->children.n; i++) {
        const struct schemehint *nodes = &hint->children.v[i];

        if (nodes->map.n > 0 || !text_equal(nodes->mask, PERL_MASK))
            return false;
    }
    return true;
}

/* Release 1.0.0 did not mark its layouts. */
static bool is_from_first_release(const struct view_display *display)
{
    if (!text_equal(display->id, "nodedisplay") || !text_equal(display->gid, DISPLAY_ID))
        return false;
    for (int i = 0; i < display->hint.children.n; i++) {
        const struct schemehint *box = &display->hint.children.v[i];

        if (box->map.n == 0 || !text_in_list("switch group node", ' ', text_or(box->tagname, "?")))
            return false;
    }
    return true;
}

static bool may_be_from_site(const struct view_display *display)
{
    if (text_equal(display->id, LAYOUT_ID_SITE))
        return true;
    return !is_from_perl(&display->hint) && !is_from_first_release(display);
}

int scheme_choice_apply(enum scheme_choice choice, struct view *view, const struct snapshot *snap,
                        const struct display *display, struct error *err)
{
    const struct view_display *asked = &view->display;
    bool insists = choice == SCHEME_SITE && !is_from_first_release(asked);
    struct scheme *scheme;

    if (choice == SCHEME_SWITCH || asked->hint.children.n == 0)
        return 0;
    if (text_equal(asked->id, LAYOUT_ID_SWITCHES))
        return 0;
    if (choice == SCHEME_AUTOMATIC && !may_be_from_site(asked))
        return 0;
    scheme = scheme_of_site(&asked->hint, snap, display, err);
    if (!scheme)
        return -1;
    if (insists || scheme_site_names_a_node(scheme))
        view->site_scheme = scheme;
    else
        scheme_destroy(scheme);
    return 0;
}

/* --- The poll */

#define NANOSECONDS_PER_S 1e9

struct poll {
    struct view view;
    struct poll_settings settings;
    struct notes *notes;

    struct source source;   /* the caller's source, changed by the settings */
    const char *rawfile;    /* the one element of source.inputs, if there is a rawfile */
    struct aliases aliases; /* source.aliases, if the answer is anonymous */

    struct snapshot *snap;
    struct display *display;
};

/* Fill the view and the settings. */
static void read_request(struct poll *poll, const struct strbuf *request,
                         const struct poll_options *options, bool anonymize)
{
    struct perl_options in_request = { 0 }, in_file = { 0 };
    struct error why;

    if (perl_options_read(&in_file, PERL_OPTIONS_FILE, &why) < 0)
        notes_add(poll->notes, "warning: %s", why.text);
    if (!ignores_request(options, &in_file)) {
        if (request_parse(strbuf_str(request), request->len, &poll->view, &in_request, &why) < 0)
            notes_add(poll->notes, "warning: using the default layout: %s", why.text);
    }
    resolve_settings(&poll->settings, options, &in_request, &in_file, anonymize);
    perl_options_release(&in_request);
    perl_options_release(&in_file);
}

/* Ask for all that fit needs for the caller's jobs. A cache, which others read, must lack that. */
static void ask_for_limits(struct source *source)
{
    source->needs.part = WHOLE_STATE;
    source->with_limits = true;
    source->user = (struct query_user){ .name = user_name(getuid()) };
}

static void choose_source(struct poll *poll, const struct source *source)
{
    poll->source = *source;
    poll->source.aliases = poll->settings.anonymize ? &poll->aliases : NULL;
    /* A cache is a whole snapshot. */
    poll->source.needs.part = poll->settings.renew_in ? WHOLE_STATE : NODES_AND_JOBS;
    if (why_is_shown(&poll->view) && !poll->settings.renew_in)
        ask_for_limits(&poll->source);
    poll->rawfile = poll->settings.rawfile;
    if (poll->rawfile)
        poll->source.inputs = (struct names){ .v = &poll->rawfile, .n = 1 };
}

struct poll *poll_create(const char *path, const struct poll_options *options,
                         const struct source *source, struct notes *notes, struct error *err)
{
    struct strbuf request = { 0 };
    struct poll *poll = NULL;

    if (request_fetch(path, &request, err) == 0) {
        poll = xcalloc(1, sizeof *poll);
        poll->notes = notes;
        read_request(poll, &request, options, source->aliases != NULL);
        choose_source(poll, source);
    }
    strbuf_release(&request);
    return poll;
}

void poll_destroy(struct poll *poll)
{
    if (!poll)
        return;
    display_destroy(poll->display);
    snapshot_destroy(poll->snap);
    aliases_release(&poll->aliases);
    free(poll->settings.rawfile);
    free(poll->settings.cache);
    free(poll->settings.renew_in);
    view_release(&poll->view);
    free(poll);
}

bool poll_is_quiet(const struct poll *poll)
{
    return poll->settings.quiet;
}

/* The caller's name in the snapshot, which must have been loaded. */
static const char *find_caller(struct poll *poll)
{
    const char *name = user_name(getuid());
    char *alias;

    if (!poll->source.aliases)
        return name;
    alias = anonymize_given_users(name, poll->source.aliases);
    name = strtab_intern(&poll->view.strings, alias);
    free(alias);
    return name;
}

static void take_snapshot(struct poll *poll, struct snapshot *snap)
{
    struct error why;

    poll->snap = snap;
    poll->display = display_create_shown(snap, NULL);
    poll->view.caller = find_caller(poll);
    if (why_is_shown(&poll->view))
        why_fill(&poll->view, snap);
    notes_add_all(poll->notes, "warning: ", snap->warnings);
    if (scheme_choice_apply(poll->settings.scheme, &poll->view, snap, poll->display, &why) < 0)
        notes_add(poll->notes, "warning: the site's scheme is not used: %s", why.text);
}

static void note_origin(const struct poll *poll, const char *origin)
{
    if (poll->settings.verbose)
        notes_add(poll->notes, "%d nodes and %d jobs from %s", poll->snap->nodes.n,
                  poll->snap->jobs.n, origin);
}

static bool try_cache(struct poll *poll)
{
    const struct poll_settings *settings = &poll->settings;
    struct error why;
    struct cache_facts facts = { 0 };
    struct snapshot *snap =
        cache_load(settings->cache, settings->max_age_s, &poll->source, &facts, &why);

    if (!snap) {
        notes_add(poll->notes, "warning: the cache is not used: %s", why.text);
        return false;
    }
    take_snapshot(poll, snap);
    poll->view.may_have_newer_jobs = facts.lacks_own_jobs;
    poll->view.is_from_cache = true;
    poll->view.cache_age_s = facts.age_s;
    note_origin(poll, settings->cache);
    return true;
}

static void renew_cache(const struct poll *poll)
{
    enum outfile_flags flags = OUTFILE_OWNER_WRITES;
    struct outfile *out;
    struct error why;

    if (privacy_kinds_held(poll->snap))
        flags |= OUTFILE_PRIVATE;
    if (privacy_of_jobs_is_unknown(poll->snap))
        flags |= OUTFILE_OWNER_READS;
    mkdir(poll->settings.renew_in, 0755); /* if mkdir() fails, so does the next step */
    out = outfile_open(poll->settings.cache, flags, &why);
    if (out) {
        cache_warn_if_distrusted(out, poll->settings.cache, poll->notes);
        lml_write(outfile_stream(out), poll->snap, poll->display, LML_SNAPSHOT, NULL);
    }
    if (!out || outfile_commit(out, &why) < 0)
        notes_add(poll->notes, "warning: the cache is not renewed: %s", why.text);
    outfile_destroy(out);
}

static int load_source(struct poll *poll, struct error *err)
{
    const struct names *inputs = &poll->source.inputs;
    struct snapshot *snap = load_snapshot(&poll->source, err);

    if (!snap)
        return -1;
    take_snapshot(poll, snap);
    if (poll->settings.renew_in)
        renew_cache(poll);
    note_origin(poll, inputs->n > 0 ? inputs->v[0] : "slurmctld");
    return 0;
}

int poll_load(struct poll *poll, struct error *err)
{
    if (poll->settings.cache && try_cache(poll))
        return 0;
    return load_source(poll, err);
}

const struct snapshot *poll_snapshot(const struct poll *poll)
{
    return poll->snap;
}

void poll_write_answer(const struct poll *poll, FILE *stream)
{
    lml_write(stream, poll->snap, poll->display, LML_ANSWER, &poll->view);
}

void poll_pause(const struct poll_options *options)
{
    time_t whole_s = (time_t)options->pause_s;
    double fraction_s = options->pause_s - (double)whole_s;
    struct timespec pause = { .tv_sec = whole_s,
                              .tv_nsec = (long)(fraction_s * NANOSECONDS_PER_S) };

    if (!isatty(STDERR_FILENO))
        nanosleep(&pause, NULL);
}
