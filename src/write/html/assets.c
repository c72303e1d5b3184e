/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/assets.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_FILE_MIB = 16
};

char *assets_path(const char *dir, const char *name)
{
    struct strbuf path = { 0 };

    if (name[0] != '/' && !strstr(name, "://"))
        strbuf_puts(&path, text_or(dir, "xsl"));
    if (path.len > 0 && path.data[path.len - 1] != '/')
        strbuf_putc(&path, '/');
    strbuf_puts(&path, name);
    return strbuf_detach(&path);
}

static int read_built_in(struct strbuf *bytes, const char *name, struct error *err)
{
    for (const struct asset *asset = assets; asset->name; asset++) {
        if (text_equal(asset->name, name)) {
            strbuf_add(bytes, asset->bytes, (size_t)asset->len);
            return 0;
        }
    }
    return error_set(err, "not built into the program");
}

/* Both paths come from realpath(), so only the root ends in a slash. */
static bool lies_within(const char *real_path, const char *real_dir)
{
    const char *rest = text_after(real_path, real_dir);

    return rest && (rest[0] == '/' || text_equal(real_dir, "/"));
}

static int read_regular_file(struct strbuf *bytes, const char *path, struct error *err)
{
    struct stat status;
    char block[BUFSIZ];
    FILE *file;
    int rc;

    if (stat(path, &status) < 0)
        return error_set(err, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(err, "not a regular file");
    if (status.st_size > MAX_FILE_MIB << 20)
        return error_set(err, "larger than %d MiB", MAX_FILE_MIB);
    file = fopen(path, "re");
    if (!file)
        return error_set(err, "%s", strerror(errno));
    while (!feof(file) && !ferror(file))
        strbuf_add(bytes, block, fread(block, 1, sizeof block, file));
    rc = ferror(file) ? error_set(err, "%s", strerror(errno)) : 0;
    fclose(file);
    return rc;
}

static int read_within(struct strbuf *bytes, const char *dir, const char *path, struct error *err)
{
    char *real_dir = realpath(dir, NULL);
    char *real_path = real_dir ? realpath(path, NULL) : NULL;
    int rc;

    if (!real_path)
        rc = error_set(err, "%s", strerror(errno));
    else if (!lies_within(real_path, real_dir))
        rc = error_set(err, "leads out of %s, and stylesheets may read only within that folder",
                       dir);
    else
        rc = read_regular_file(bytes, real_path, err);
    free(real_path);
    free(real_dir);
    return rc;
}

int assets_read(struct strbuf *bytes, const char *dir, const char *name, struct error *err)
{
    char *path = assets_path(dir, name);
    int rc;

    if (strstr(name, "://"))
        rc = error_set(err, "stylesheets may read no URL");
    else if (dir)
        rc = read_within(bytes, dir, path, err);
    else
        rc = read_built_in(bytes, name, err);
    if (rc < 0)
        error_prepend(err, "%s", path);
    free(path);
    return rc;
}
