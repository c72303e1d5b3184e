/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/perl_options.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/text/input.h"
#include "util/text.h"
#include "util/xalloc.h"

static const char *const names[DA_COUNT] = {
    "rawfile", "demo", "cache", "cachedir", "cacheinterval", "verbose", "quiet", "nocheckrequest"
};

void perl_options_release(struct perl_options *options)
{
    for (int i = 0; i < DA_COUNT; i++)
        free(options->values[i]);
    *options = (struct perl_options){ 0 };
}

void perl_options_set(struct perl_options *options, const char *name, const char *value)
{
    for (int i = 0; i < DA_COUNT; i++) {
        if (strcmp(names[i], name) == 0) {
            free(options->values[i]);
            options->values[i] = xstrdup(value);
        }
    }
}

void perl_options_override(struct perl_options *into, const struct perl_options *from)
{
    for (int i = 0; i < DA_COUNT; i++) {
        if (from->values[i])
            perl_options_set(into, names[i], from->values[i]);
    }
}

bool perl_options_on(const struct perl_options *options, enum perl_option option)
{
    const char *value = options->values[option];

    return value && *value && strcmp(value, "0") != 0;
}

static char *trim(char *text)
{
    size_t len;

    text += strspn(text, TEXT_BLANKS);
    for (len = strlen(text); len > 0 && text_is_blank(text[len - 1]);)
        text[--len] = '\0';
    return text;
}

int perl_options_read(struct perl_options *options, const char *path, struct error *err)
{
    struct input *in;
    bool in_hook = false;
    int rc = -1;
    char *line;

    if (access(path, F_OK) < 0)
        return 0;
    in = input_open(path, err);
    while (in && (rc = input_line(in, &line, err)) > 0) {
        char *value = strchr(line, '=');

        if (text_after(line, HOOK_BEGIN) || text_after(line, HOOK_END)) {
            in_hook = text_after(line, HOOK_BEGIN);
        } else if (value && !in_hook) {
            *value++ = '\0';
            line = trim(line);
            value = trim(value);
            if (!strpbrk(value, TEXT_BLANKS)) /* Perl takes one word, and skips other lines */
                perl_options_set(options, line + strspn(line, "-"), value);
        }
    }
    input_close(in);
    return rc;
}
