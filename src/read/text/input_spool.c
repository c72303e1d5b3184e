/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading ahead in an input, which may be a pipe, by copying the rest of it to a temporary file:
 * the spool. */
#include "read/text/input.h"

#include <errno.h>
#include <string.h>

#include "read/text/input_private.h"
#include "util/bounds.h"

enum {
    JOBS_BEFORE_LOOKING_AHEAD = MAX_JOBS / 20
};

static int spool_failed(const struct input *in, struct error *err)
{
    return error_set(err, "%s: cannot make a temporary copy: %s", in->name, strerror(errno));
}

static FILE *open_spool(const struct input *in, struct error *err)
{
    FILE *spool = tmpfile();

    if (!spool)
        spool_failed(in, err);
    return spool;
}

/* Check that all was written, and go back to the start for reading. */
static int rewind_spool(const struct input *in, FILE *spool, struct error *err)
{
    if (fflush(spool) != 0 || ferror(spool))
        return spool_failed(in, err);
    if (fseek(spool, 0, SEEK_SET) != 0)
        return spool_failed(in, err);
    return 0;
}

static int copy_bytes(struct input *in, FILE *spool, struct error *err)
{
    for (;;) {
        fwrite(in->text.data + in->taken, 1, in->text.len - in->taken, spool);
        in->taken = in->text.len;
        if (in->source_ended || ferror(spool))
            return rewind_spool(in, spool, err);
        if (input_fill(in, err) < 0)
            return -1;
    }
}

FILE *input_spool(struct input *in, struct error *err)
{
    FILE *spool = open_spool(in, err);

    if (!spool)
        return NULL;
    if (copy_bytes(in, spool, err) < 0) {
        fclose(spool);
        return NULL;
    }
    return spool;
}

static int too_many_jobs(const struct input *in, struct error *err)
{
    return error_set(err, "%s: over the limit of %d jobs", in->name, MAX_JOBS);
}

/* Copy the remaining lines, taking each that holds marker for one more job. */
static int copy_counting_jobs(struct input *in, const char *marker, FILE *spool, struct error *err)
{
    int jobs = in->job_count;

    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc < 0)
            return -1;
        if (rc == 0)
            return rewind_spool(in, spool, err);
        fputs(line, spool);
        putc(in->line_end, spool);
        if (strstr(line, marker))
            jobs++;
        if (jobs > MAX_JOBS)
            return too_many_jobs(in, err);
    }
}

/* Fail if the rest of the input has too many jobs. Otherwise go on reading from a copy of it. */
static int look_ahead(struct input *in, const char *marker, struct error *err)
{
    int line_number = in->line_number;
    FILE *spool = open_spool(in, err);

    if (!spool)
        return -1;
    if (copy_counting_jobs(in, marker, spool, err) < 0) {
        fclose(spool);
        return -1;
    }
    byte_source_close(in->source);
    in->source = byte_source_from_stream(spool);
    in->source_ended = false;
    decoder_destroy(in->decoder); /* the copy is UTF-8 */
    in->decoder = NULL;
    in->line_number = line_number;
    return 0;
}

int input_count_job(struct input *in, const char *marker, struct error *err)
{
    in->job_count++;
    if (in->job_count == JOBS_BEFORE_LOOKING_AHEAD)
        return look_ahead(in, marker, err);
    if (in->job_count > MAX_JOBS) /* looking ahead misses what a parser has buffered */
        return too_many_jobs(in, err);
    return 0;
}
