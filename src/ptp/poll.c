/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/poll.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "ptp/cache.h"
#include "ptp/request.h"
#include "util/xalloc.h"
#include "write/lml/lml.h"

#define NANOSECONDS_PER_S 1e9

struct poll {
    struct view view;
    struct poll_settings settings;
    struct notes *notes;

    struct source source;   /* the caller's, as the settings change it */
    const char *rawfile;    /* the one element of its inputs, if there is a rawfile */
    struct aliases aliases; /* its aliases, if it is anonymous */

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
    if (!poll_settings_ignore_request(options, &in_file)) {
        if (request_parse(strbuf_str(request), request->len, &poll->view, &in_request, &why) < 0)
            notes_add(poll->notes, "warning: using the default layout: %s", why.text);
    }
    poll_settings_resolve(&poll->settings, options, &in_request, &in_file, anonymize);
    perl_options_release(&in_request);
    perl_options_release(&in_file);
}

static void choose_source(struct poll *poll, const struct source *source)
{
    poll->source = *source;
    poll->source.aliases = poll->settings.anonymize ? &poll->aliases : NULL;
    poll->source.for_display = !poll->settings.renew_in; /* a cache is a whole snapshot */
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
    poll_settings_release(&poll->settings);
    view_release(&poll->view);
    free(poll);
}

bool poll_is_quiet(const struct poll *poll)
{
    return poll->settings.quiet;
}

static void take_snapshot(struct poll *poll, struct snapshot *snap)
{
    struct error why;

    poll->snap = snap;
    poll->display = display_create_shown(snap, NULL);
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
    bool lacks_own_jobs = false;
    struct snapshot *snap =
        cache_load(settings->cache, settings->max_age_s, &poll->source, &lacks_own_jobs, &why);

    if (!snap) {
        notes_add(poll->notes, "warning: the cache is not used: %s", why.text);
        return false;
    }
    take_snapshot(poll, snap);
    poll->view.may_have_newer_jobs = lacks_own_jobs;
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
    mkdir(poll->settings.renew_in, 0755); /* if that fails, so does the next step */
    out = outfile_open_with(poll->settings.cache, flags, &why);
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
