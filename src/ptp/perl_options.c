/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/perl_options.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/text/input.h"
#include "util/text.h"
#include "util/xalloc.h"

static const char *const names[PERL_OPTION_COUNT] = {
    [PERL_RAWFILE] = "rawfile",
    [PERL_DEMO] = "demo",
    [PERL_CACHE] = "cache",
    [PERL_CACHEDIR] = "cachedir",
    [PERL_CACHEINTERVAL] = "cacheinterval",
    [PERL_VERBOSE] = "verbose",
    [PERL_QUIET] = "quiet",
    [PERL_NOCHECKREQUEST] = "nocheckrequest",
    [PERL_RMS] = "rms",
};

void perl_options_release(struct perl_options *options)
{
    for (int i = 0; i < PERL_OPTION_COUNT; i++)
        free(options->values[i]);
    *options = (struct perl_options){ 0 };
}

void perl_options_set(struct perl_options *options, const char *name, const char *value)
{
    for (int i = 0; i < PERL_OPTION_COUNT; i++) {
        if (text_equal(names[i], name)) {
            free(options->values[i]);
            options->values[i] = xstrdup(value);
        }
    }
}

void perl_options_override(struct perl_options *into, const struct perl_options *from)
{
    for (int i = 0; i < PERL_OPTION_COUNT; i++) {
        if (from->values[i])
            perl_options_set(into, names[i], from->values[i]);
    }
}

bool perl_options_off(const struct perl_options *options, enum perl_option option)
{
    const char *value = options->values[option];

    return text_equal(value, "") || text_equal(value, "0");
}

bool perl_options_on(const struct perl_options *options, enum perl_option option)
{
    return options->values[option] && !perl_options_off(options, option);
}

static char *trim(char *text)
{
    text += strspn(text, TEXT_BLANKS);
    text[text_trimmed_len(text, strlen(text))] = '\0';
    return text;
}

/* As Perl does, take "NAME=WORD" or "-NAME=WORD", and skip any other line. */
static void read_setting(struct perl_options *options, char *line)
{
    char *equals = strchr(line, '=');
    const char *name, *value;

    if (!equals)
        return;
    *equals = '\0';
    name = trim(line);
    value = trim(equals + 1);
    if (!strpbrk(value, TEXT_BLANKS))
        perl_options_set(options, name + strspn(name, "-"), value);
}

void perl_options_parse(struct perl_options *options, const char *lines)
{
    char *copy = xstrdup(lines);

    for (char *rest = copy; rest;)
        read_setting(options, strsep(&rest, "\r\n"));
    free(copy);
}

static int read_lines(struct perl_options *options, struct input *in, struct error *err)
{
    bool in_hook = false;

    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc <= 0)
            return rc;
        if (text_after(line, HOOK_BEGIN))
            in_hook = true;
        else if (text_after(line, HOOK_END))
            in_hook = false;
        else if (!in_hook)
            read_setting(options, line);
    }
}

int perl_options_read(struct perl_options *options, const char *path, struct error *err)
{
    struct input *in;
    int rc;

    if (access(path, F_OK) < 0)
        return 0;
    in = input_open(path, err);
    if (!in)
        return -1;
    rc = read_lines(options, in, err);
    input_close(in);
    return rc;
}
