/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/daoptions.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/view.h"
#include "read/input.h"
#include "util/text.h"
#include "util/xalloc.h"

static const char *const names[DA_COUNT] = {
    "rawfile", "demo", "cache", "cachedir", "cacheinterval", "verbose", "quiet", "nocheckrequest"
};

void daoptions_release(struct daoptions *options)
{
    for (int i = 0; i < DA_COUNT; i++)
        free(options->values[i]);
    *options = (struct daoptions){ 0 };
}

void daoptions_set(struct daoptions *options, const char *name, const char *value)
{
    for (int i = 0; i < DA_COUNT; i++) {
        if (strcmp(names[i], name) == 0) {
            free(options->values[i]);
            options->values[i] = xstrdup(value);
        }
    }
}

void daoptions_override(struct daoptions *into, const struct daoptions *from)
{
    for (int i = 0; i < DA_COUNT; i++) {
        if (from->values[i])
            daoptions_set(into, names[i], from->values[i]);
    }
}

bool daoptions_on(const struct daoptions *options, enum daoption option)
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

int daoptions_read(struct daoptions *options, const char *path, struct error *err)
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
                daoptions_set(options, line + strspn(line, "-"), value);
        }
    }
    input_close(in);
    return rc;
}
