/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The page's script is written as ES modules, which are joined here. Within one file a browser
 * could import them only from data: or blob: URLs, which the Content-Security-Policy of many a web
 * server forbids. So each module becomes a function, and follows the modules that it imports:
 *
 *                                            modules["js/b.js"] = (() => {
 *     import { x, y } from "./a.js";         const { x, y } = modules["js/a.js"];
 *     export function f() {}                 function f() {}
 *     export const C = 1;                    const C = 1;
 *                                            return { f, C };
 *                                            })();
 *
 * Other forms of import and export are refused, since they would lose their meaning. */
#include "write/html/assets.h"

#include <libxml/uri.h>
#include <libxml/xmlmemory.h>
#include <regex.h>
#include <stdlib.h>

#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"

#define NAME "[A-Za-z_$][A-Za-z0-9_$]*"
#define BLANKS "[ \t\n]*"
#define NAMES "\\{" BLANKS NAME BLANKS "(," BLANKS NAME BLANKS ")*,?" BLANKS "\\}"
#define IMPORT "^import (" NAMES ") from [\"'](\\.\\.?/[A-Za-z0-9_./-]+)[\"'];?"
#define EXPORT "^export (const|class|function|async function) (" NAME ")"

enum {
    IMPORT_NAMES = 1, /* the groups of those expressions */
    IMPORT_FILE = 3,
    EXPORT_NAME = 2,
    GROUP_COUNT = 4
};

struct joiner {
    const char *dir;
    regex_t import, export;
    struct VEC_OF(char *) joined; /* the names of the modules that are in the script */
    struct strbuf *script;
};

struct module {
    const char *name;
    const struct module *importer; /* NULL for the first */
    struct strbuf source;
    struct strbuf body, exports;
};

static int join_module(struct joiner *joiner, const char *name, const struct module *importer,
                       struct error *err);

/* Put the file and the line of a place in the module's source before the error. Returns -1. */
static int locate_error(const struct joiner *joiner, const struct module *module, const char *place,
                        struct error *err)
{
    char *path = assets_path(joiner->dir, module->name);
    int line = 1;

    for (const char *at = module->source.data; at < place; at++)
        line += *at == '\n';
    error_prepend(err, "%s:%d", path, line);
    free(path);
    return -1;
}

/* Without what an editor on Windows adds: a byte order mark, and a CR at the end of each line. */
static int read_source(const struct joiner *joiner, struct module *module, struct error *err)
{
    struct strbuf *source = &module->source;
    const char *end_tag;
    size_t len = 0;

    if (assets_read(source, joiner->dir, module->name, err) < 0)
        return -1;
    if (text_after(source->data, TEXT_BYTE_ORDER_MARK))
        strbuf_drop_front(source, strlen(TEXT_BYTE_ORDER_MARK));
    for (size_t i = 0; i < source->len; i++) {
        if (!text_after(source->data + i, "\r\n"))
            source->data[len++] = source->data[i];
    }
    strbuf_truncate(source, len);

    for (const char *at = source->data; at < source->data + len;) {
        uint32_t code;
        int size = *at ? text_decode(at, &code) : 0;

        if (size == 0) {
            error_format(err, "not text in UTF-8");
            return locate_error(joiner, module, at, err);
        }
        at += size;
    }
    end_tag = strcasestr(source->data, "</script");
    if (end_tag) {
        error_format(err, "</script would end the page's script; write <\\/script");
        return locate_error(joiner, module, end_tag, err);
    }
    return 0;
}

static int group_len(regmatch_t group)
{
    return group.rm_eo - group.rm_so;
}

/* Returns -1 and fills err if the module of that name is importer, or has led to importer. */
static int check_no_circle(const char *name, const struct module *importer, struct error *err)
{
    struct strbuf circle = { 0 };
    int rc = 0;

    for (; importer && rc == 0; importer = importer->importer) {
        strbuf_separate(&circle, ", ");
        strbuf_puts(&circle, importer->name);
        if (text_equal(importer->name, name))
            rc = error_set(err, "imports run in a circle through %s", circle.data);
    }
    strbuf_release(&circle);
    return rc;
}

static int add_import(struct joiner *joiner, struct module *module, const char *statement,
                      const regmatch_t *groups, struct error *err)
{
    regmatch_t names = groups[IMPORT_NAMES], file = groups[IMPORT_FILE];
    char *relative = xasprintf("%.*s", group_len(file), statement + file.rm_so);
    char *name = xcheck(xmlBuildURI((const xmlChar *)relative, (const xmlChar *)module->name));
    int rc;

    strbuf_printf(&module->body, "const %.*s = modules[\"%s\"];", group_len(names),
                  statement + names.rm_so, name);
    if (check_no_circle(name, module, err) < 0)
        rc = locate_error(joiner, module, statement, err);
    else
        rc = join_module(joiner, name, module, err);
    xmlFree(name);
    free(relative);
    return rc;
}

static bool starts_with_word(const char *text, const char *word)
{
    const char *rest = text_after(text, word);

    return rest && !text_is_alnum(*rest) && *rest != '_';
}

/* Fill in the body and the exports. An import or an export must start its line. */
static int translate(struct joiner *joiner, struct module *module, struct error *err)
{
    for (const char *at = module->source.data; *at;) {
        regmatch_t groups[GROUP_COUNT];
        size_t len;

        if (starts_with_word(at, "import")) {
            if (regexec(&joiner->import, at, GROUP_COUNT, groups, 0) != 0) {
                error_format(err, "an import must have the form: import { a, b } from \"./c.js\";");
                return locate_error(joiner, module, at, err);
            }
            if (add_import(joiner, module, at, groups, err) < 0)
                return -1;
            at += groups[0].rm_eo;
        } else if (starts_with_word(at, "export")) {
            if (regexec(&joiner->export, at, GROUP_COUNT, groups, 0) != 0) {
                error_format(err, "export must stand before a function, a const or a class");
                return locate_error(joiner, module, at, err);
            }
            strbuf_separate(&module->exports, ", ");
            strbuf_add(&module->exports, at + groups[EXPORT_NAME].rm_so,
                       (size_t)group_len(groups[EXPORT_NAME]));
            at += strlen("export ");
        }
        len = strcspn(at, "\n");
        strbuf_printf(&module->body, "%.*s\n", (int)len, at);
        at += at[len] ? len + 1 : len;
    }
    return 0;
}

static int join_module(struct joiner *joiner, const char *name, const struct module *importer,
                       struct error *err)
{
    struct module module = { .name = name, .importer = importer };
    int rc;

    for (int i = 0; i < joiner->joined.n; i++) {
        if (text_equal(joiner->joined.v[i], name))
            return 0;
    }
    rc = read_source(joiner, &module, err);
    if (rc == 0)
        rc = translate(joiner, &module, err);
    if (rc == 0) {
        strbuf_printf(joiner->script, "\nmodules[\"%s\"] = (() => {\n%sreturn { %s };\n})();\n",
                      name, strbuf_str(&module.body), strbuf_str(&module.exports));
        vec_push(&joiner->joined, xstrdup(name));
    }
    strbuf_release(&module.source);
    strbuf_release(&module.body);
    strbuf_release(&module.exports);
    return rc;
}

int assets_join_script(struct strbuf *script, const char *dir, const char *name, struct error *err)
{
    struct joiner joiner = { .dir = dir, .script = script };
    int rc;

    /* Only a lack of memory can fail these. */
    if (regcomp(&joiner.import, IMPORT, REG_EXTENDED) != 0 ||
        regcomp(&joiner.export, EXPORT, REG_EXTENDED) != 0)
        xcheck(NULL);
    strbuf_puts(script, "\"use strict\";\nconst modules = {};\n");
    rc = join_module(&joiner, name, NULL, err);
    for (int i = 0; i < joiner.joined.n; i++)
        free(joiner.joined.v[i]);
    free(joiner.joined.v);
    regfree(&joiner.import);
    regfree(&joiner.export);
    return rc;
}
