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

#include "util/strtab.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/html/script_scanner.h"

#define NAME "[A-Za-z_$][A-Za-z0-9_$]*"
#define BLANKS "[ \t\n]*"
#define NAMES "\\{" BLANKS NAME BLANKS "(," BLANKS NAME BLANKS ")*,?" BLANKS "\\}"
#define IMPORT "^import (" NAMES ") from [\"'](\\.\\.?/[A-Za-z0-9_./-]+)[\"'];?"
#define EXPORT "^export (const|class|function|async function) (" NAME ")"

enum {
    IMPORT_NAMES = 1, /* the groups of those expressions */
    IMPORT_FILE = 3,
    EXPORT_KEYWORD = 1,
    EXPORT_NAME = 2,
    GROUP_COUNT = 4
};

struct joiner {
    const char *dir;
    regex_t import, export;
    struct strtab joined;   /* the names of the modules that are in the script */
    struct strtab exported; /* "MODULE NAME" for each export so far */
    struct strbuf *script;
};

struct module {
    const char *name;
    const struct module *importer; /* NULL for the first */
    struct strbuf source;
    struct strbuf body, exports;
    struct script_scanner scanner;
    const char *copied; /* the body has the source up to here */
    bool is_in_exported_const;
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

/* list is "{ a, b }", and the module named by from has been joined. */
static int check_exported(const struct joiner *joiner, const char *from, const char *list,
                          struct error *err)
{
    static const char separators[] = "{, \t\n";
    int rc = 0;

    for (const char *at = list + strspn(list, separators); *at != '}' && rc == 0;) {
        int len = (int)strcspn(at, "}, \t\n");
        char *key = xasprintf("%s %.*s", from, len, at);

        if (strtab_find(&joiner->exported, key) < 0)
            rc = error_set(err, "%s does not export %.*s", from, len, at);
        free(key);
        at += len;
        at += strspn(at, separators);
    }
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
    if (rc == 0 && check_exported(joiner, name, statement + names.rm_so, err) < 0)
        rc = locate_error(joiner, module, statement, err);
    xmlFree(name);
    free(relative);
    return rc;
}

static int translate_import(struct joiner *joiner, struct module *module, struct error *err)
{
    const char *at = module->scanner.token;
    regmatch_t groups[GROUP_COUNT];

    if (regexec(&joiner->import, at, GROUP_COUNT, groups, 0) != 0) {
        error_format(err, "an import must have the form: import { a, b } from \"./c.js\";");
        return locate_error(joiner, module, at, err);
    }
    module->copied = at + groups[0].rm_eo;
    module->scanner.rest = module->copied;
    return add_import(joiner, module, at, groups, err);
}

static int translate_export(struct joiner *joiner, struct module *module, struct error *err)
{
    const char *at = module->scanner.token;
    regmatch_t groups[GROUP_COUNT], name;
    char *key;

    if (regexec(&joiner->export, at, GROUP_COUNT, groups, 0) != 0) {
        error_format(err, "export must stand before a function, a const or a class");
        return locate_error(joiner, module, at, err);
    }
    name = groups[EXPORT_NAME];
    strbuf_separate(&module->exports, ", ");
    strbuf_add(&module->exports, at + name.rm_so, (size_t)group_len(name));
    key = xasprintf("%s %.*s", module->name, group_len(name), at + name.rm_so);
    strtab_add(&joiner->exported, key);
    free(key);
    module->is_in_exported_const = text_after(at + groups[EXPORT_KEYWORD].rm_so, "const");
    module->copied = at + strlen("export ");
    return 0;
}

static bool token_starts_line(const struct module *module)
{
    const char *token = module->scanner.token;

    return token == module->source.data || token[-1] == '\n';
}

/* Both words can also name a property or a method, as in "table.export()" and "{ import: 1 }". */
static bool is_at_import_or_export(const struct script_scanner *scanner)
{
    char next;

    if (!script_scanner_is_at(scanner, "import") && !script_scanner_is_at(scanner, "export"))
        return false;
    if (text_after(scanner->previous, "."))
        return false;
    next = script_scanner_peek(scanner);
    return next != ':' && next != '(';
}

static int translate_statement(struct joiner *joiner, struct module *module, struct error *err)
{
    const struct script_scanner *scanner = &module->scanner;

    if (!token_starts_line(module)) {
        error_format(err, "an import or export must start its line");
        return locate_error(joiner, module, scanner->token, err);
    }
    strbuf_add(&module->body, module->copied, (size_t)(scanner->token - module->copied));
    if (script_scanner_is_at(scanner, "import"))
        return translate_import(joiner, module, err);
    return translate_export(joiner, module, err);
}

/* An exported const ends at a semicolon, or where the next line starts a statement. */
static int follow_exported_const(const struct joiner *joiner, struct module *module,
                                 struct error *err)
{
    const struct script_scanner *scanner = &module->scanner;
    bool starts_statement =
        scanner->follows_value && token_starts_line(module) && text_is_alpha(*scanner->token);

    if (scanner->brackets.len > 0)
        return 0;
    if (script_scanner_is_at(scanner, ",")) {
        error_format(err, "an exported const must have one name");
        return locate_error(joiner, module, scanner->token, err);
    }
    if (script_scanner_is_at(scanner, ";") || starts_statement)
        module->is_in_exported_const = false;
    return 0;
}

/* Fill in the body and the exports. */
static int translate(struct joiner *joiner, struct module *module, struct error *err)
{
    struct strbuf *body = &module->body;
    int rc = 0;

    module->copied = strbuf_str(&module->source);
    module->scanner.rest = module->copied;
    while (rc == 0 && script_scanner_next(&module->scanner)) {
        if (is_at_import_or_export(&module->scanner))
            rc = translate_statement(joiner, module, err);
        else if (module->is_in_exported_const)
            rc = follow_exported_const(joiner, module, err);
    }
    strbuf_puts(body, module->copied);
    if (body->len > 0 && body->data[body->len - 1] != '\n')
        strbuf_putc(body, '\n');
    return rc;
}

static int join_module(struct joiner *joiner, const char *name, const struct module *importer,
                       struct error *err)
{
    struct module module = { .name = name, .importer = importer };
    int rc;

    if (strtab_find(&joiner->joined, name) >= 0)
        return 0;
    rc = read_source(joiner, &module, err);
    if (rc == 0)
        rc = translate(joiner, &module, err);
    if (rc == 0) {
        strbuf_printf(joiner->script, "\nmodules[\"%s\"] = (() => {\n%sreturn { %s };\n})();\n",
                      name, strbuf_str(&module.body), strbuf_str(&module.exports));
        strtab_add(&joiner->joined, name);
    }
    strbuf_release(&module.source);
    strbuf_release(&module.body);
    strbuf_release(&module.exports);
    script_scanner_release(&module.scanner);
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
    strtab_release(&joiner.joined);
    strtab_release(&joiner.exported);
    regfree(&joiner.import);
    regfree(&joiner.export);
    return rc;
}
