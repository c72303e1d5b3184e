/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/html.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxml/uri.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>
#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"
#include "write/html/assets.h"
#include "write/html/digest.h"

#define FIRST_STYLESHEET "page.xsl"
#define FIRST_MODULE "js/page.js"

enum {
    MAX_MESSAGE_BYTES = 1 << 20
};

/* What the callbacks share. libxml2 passes no context to the one that loads files. */
static struct {
    const char *dir;        /* as assets_read() takes it */
    struct error bad_file;  /* about the first file that is missing or malformed; else empty */
    struct error bad_xpath; /* about the first expression that fails; else empty */
    struct strbuf messages; /* libxslt's own, and those of xsl:message */
} loading;

static void *allocate(size_t size)
{
    return xcheck(malloc(size ? size : 1));
}

static void *reallocate(void *old, size_t size)
{
    return xcheck(realloc(old, size ? size : 1));
}

static void ignore_message(void *context, const char *format, ...)
{
    (void)context, (void)format;
}

static PRINTF_LIKE(2, 3) void keep_message(void *context, const char *format, ...)
{
    va_list args;
    char *text;

    (void)context;
    va_start(args, format);
    text = xvasprintf(format, args);
    va_end(args);
    if (loading.messages.len < MAX_MESSAGE_BYTES)
        strbuf_puts(&loading.messages, text);
    free(text);
}

/* An error in XPath has no file. libxslt then reports the place, but not always the cause. */
static void keep_parser_error(void *context, const xmlError *error)
{
    const char *message = text_or(error->message, "");
    char *path;

    (void)context;
    if (error->domain == XML_FROM_XPATH && !*loading.bad_xpath.text)
        error_format(&loading.bad_xpath, " (%.*s)", (int)strcspn(message, "\n"), message);
    if (*loading.bad_file.text || !error->file || error->level < XML_ERR_ERROR)
        return;
    path = assets_path(loading.dir, error->file);
    error_format(&loading.bad_file, "%s:%d: %s", path, error->line, message);
    free(path);
}

/* Whatever libxml2 and libxslt load comes through here, so nothing else is in their reach.
 * The first stylesheet's URL is its bare name, which makes all URLs relative to its folder. */
static xmlParserInput *load_asset(const char *url, const char *id, xmlParserCtxt *parser)
{
    char *name = xcheck(xmlURIUnescapeString(text_or(url, ""), 0, NULL));
    struct strbuf bytes = { 0 };
    xmlParserInput *input = NULL;

    (void)id;
    if (!*loading.bad_file.text && assets_read(&bytes, loading.dir, name, &loading.bad_file) == 0) {
        xmlParserInputBuffer *buffer = xcheck(xmlParserInputBufferCreateMem(
            strbuf_str(&bytes), (int)bytes.len, XML_CHAR_ENCODING_NONE));

        input = xcheck(xmlNewIOInputStream(parser, buffer, XML_CHAR_ENCODING_NONE));
        input->filename = (const char *)xmlStrdup((const xmlChar *)url);
    }
    strbuf_release(&bytes);
    xmlFree(name);
    return input;
}

/* Short of memory, libxml2 and libxslt print lines of their own, and may crash or go on to make a
 * page with parts left out. So they end the program as xcalloc() does, and never print. */
static void prepare_libraries(const char *dir)
{
    loading.dir = dir;
    *loading.bad_file.text = '\0';
    *loading.bad_xpath.text = '\0';
    xmlMemSetup(free, allocate, reallocate, xstrdup);
    xmlSetExternalEntityLoader(load_asset);
    xmlSetGenericErrorFunc(NULL, ignore_message);
    /* The cast is for libxml2 before 2.12, where the error is not const. */
    xmlSetStructuredErrorFunc(NULL, (xmlStructuredErrorFunc)keep_parser_error);
    xsltSetGenericErrorFunc(NULL, keep_message);
}

/* libxslt reports an error in two lines, of which the first is the place: "runtime error: file
 * page.xsl line 9 element if". More lines tell only what follows from the error. */
static int explain_failure(struct error *err)
{
    const char *messages = strbuf_str(&loading.messages);
    const char *place = strstr(messages, "error: file ");
    const char *cause = place ? strchr(place, '\n') : NULL;
    char *path;

    if (*loading.bad_file.text)
        return error_set(err, "%s", loading.bad_file.text);
    if (cause) {
        place += strlen("error: file ");
        path = assets_path(loading.dir, "");
        error_format(err, "%s%.*s: %.*s%s", path, (int)(cause - place), place,
                     (int)strcspn(cause + 1, "\n"), cause + 1, loading.bad_xpath.text);
    } else {
        path = assets_path(loading.dir, FIRST_STYLESHEET);
        error_format(err, "%s: makes no page%s%s", path, *messages ? ": " : "", messages);
    }
    free(path);
    return -1;
}

/* NULL if the stylesheet fails. */
static xmlDoc *transform(xsltStylesheet *stylesheet, xmlDoc *digest, int64_t refresh_s,
                         const char *script)
{
    xsltTransformContext *context = xcheck(xsltNewTransformContext(stylesheet, digest));
    xsltSecurityPrefs *security = xcheck(xsltNewSecurityPrefs());
    char *seconds = xasprintf("%lld", (long long)refresh_s);
    const char *parameters[] = { "refresh", seconds, NULL };
    xmlDoc *page;

    xsltSetSecurityPrefs(security, XSLT_SECPREF_WRITE_FILE, xsltSecurityForbid);
    xsltSetSecurityPrefs(security, XSLT_SECPREF_CREATE_DIRECTORY, xsltSecurityForbid);
    xsltSetSecurityPrefs(security, XSLT_SECPREF_WRITE_NETWORK, xsltSecurityForbid);
    xsltSetCtxtSecurityPrefs(security, context);
    xsltQuoteOneUserParam(context, (const xmlChar *)"script", (const xmlChar *)script);
    page = xsltApplyStylesheetUser(stylesheet, digest, parameters, NULL, NULL, context);
    xsltFreeTransformContext(context);
    xsltFreeSecurityPrefs(security);
    free(seconds);
    return page;
}

int html_write(FILE *stream, const struct snapshot *snap, const struct selection *selection,
               const struct html_options *options, struct error *err)
{
    xsltStylesheet *stylesheet;
    struct strbuf script = { 0 };
    xmlDoc *digest, *page = NULL;
    xmlChar *text = NULL;
    int len = 0, rc = -1;

    prepare_libraries(options->stylesheets);
    stylesheet = xsltParseStylesheetFile((const xmlChar *)FIRST_STYLESHEET);
    /* An unknown element of XSLT is only a warning, but all that is within it would be lost. */
    if (!stylesheet || stylesheet->errors + stylesheet->warnings > 0 || *loading.bad_file.text) {
        explain_failure(err);
        goto done;
    }
    if (assets_join_script(&script, options->stylesheets, FIRST_MODULE, err) < 0)
        goto done;

    digest = digest_create(snap, selection);
    page = transform(stylesheet, digest, options->refresh_s, script.data);
    xmlFreeDoc(digest);
    if (page)
        xsltSaveResultToString(&text, &len, page, stylesheet);
    if (len <= 0 || *loading.bad_file.text) {
        explain_failure(err);
        goto done;
    }
    fwrite(text, 1, (size_t)len, stream);
    rc = 0;
done:
    xmlFree(text);
    xmlFreeDoc(page);
    xsltFreeStylesheet(stylesheet);
    strbuf_release(&script);
    strbuf_release(&loading.messages);
    return rc;
}
