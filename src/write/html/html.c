/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/html.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/xsltutils.h>
#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"
#include "write/html/assets.h"
#include "write/html/digest.h"

#define ASSET_URL "builtin:/"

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

/* Short of memory, libxml2 and libxslt print lines of their own, and may crash or go on to make a
 * page with parts left out. So they end the program as xcalloc() does, and never print. */
static void prepare_libraries(void)
{
    xmlMemSetup(free, allocate, reallocate, xstrdup);
    xmlSetGenericErrorFunc(NULL, ignore_message);
    xsltSetGenericErrorFunc(NULL, ignore_message);
}

static const struct asset *find_asset(const char *url)
{
    for (const struct asset *asset = assets; url && asset->name; asset++) {
        if (text_equal(text_after(url, ASSET_URL), asset->name))
            return asset;
    }
    return NULL;
}

/* All that libxml2 and libxslt load comes through here, so no file or network is in reach. */
static xmlParserInput *load_asset(const char *url, const char *id, xmlParserCtxt *parser)
{
    const struct asset *asset = find_asset(url);
    xmlParserInputBuffer *buffer;
    xmlParserInput *input;

    (void)id;
    if (!asset)
        return NULL;
    buffer = xmlParserInputBufferCreateMem((const char *)asset->bytes, asset->len,
                                           XML_CHAR_ENCODING_NONE);
    input = xcheck(xmlNewIOInputStream(parser, xcheck(buffer), XML_CHAR_ENCODING_NONE));
    input->filename = (const char *)xmlStrdup((const xmlChar *)url);
    return input;
}

static xmlDoc *transform(xsltStylesheet *stylesheet, xmlDoc *digest, int64_t refresh_s)
{
    xsltTransformContext *context = xcheck(xsltNewTransformContext(stylesheet, digest));
    xsltSecurityPrefs *security = xcheck(xsltNewSecurityPrefs());
    char *seconds = xasprintf("%lld", (long long)refresh_s);
    const char *parameters[] = { "refresh", seconds, NULL };
    xmlDoc *page;

    for (int option = XSLT_SECPREF_READ_FILE; option <= XSLT_SECPREF_WRITE_NETWORK; option++)
        xsltSetSecurityPrefs(security, (xsltSecurityOption)option, xsltSecurityForbid);
    xsltSetCtxtSecurityPrefs(security, context);
    page = xsltApplyStylesheetUser(stylesheet, digest, parameters, NULL, NULL, context);
    xsltFreeTransformContext(context);
    xsltFreeSecurityPrefs(security);
    free(seconds);
    return page;
}

int html_write(FILE *stream, const struct snapshot *snap, const struct selection *selection,
               int64_t refresh_s, struct error *err)
{
    xmlDoc *digest;
    xsltStylesheet *stylesheet;
    xmlDoc *page = NULL;
    xmlChar *text = NULL;
    int len = 0;

    prepare_libraries();
    digest = digest_create(snap, selection);
    xmlSetExternalEntityLoader(load_asset);
    stylesheet = xsltParseStylesheetFile((const xmlChar *)ASSET_URL "page.xsl");
    if (stylesheet)
        page = transform(stylesheet, digest, refresh_s);
    xmlFreeDoc(digest);
    if (page && xsltSaveResultToString(&text, &len, page, stylesheet) == 0)
        fwrite(text, 1, (size_t)len, stream);
    xmlFree(text);
    xmlFreeDoc(page);
    xsltFreeStylesheet(stylesheet);
    return len > 0 ? 0 : error_set(err, "libxslt cannot turn this state into a page");
}
