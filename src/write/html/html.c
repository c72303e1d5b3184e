/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/html.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/xsltutils.h>
#include <limits.h>
#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"
#include "write/html/assets.h"
#include "write/lml/lml.h"

#define ASSET_URL "builtin:/"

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

static xmlDoc *make_lml(const struct snapshot *snap, const struct selection *selection)
{
    struct display *display = display_create_shown(snap, selection->has_node);
    struct view view = { .has_job = selection->has_job };
    char *text;
    size_t len;
    FILE *memory = xcheck(open_memstream(&text, &len));
    xmlDoc *doc = NULL;

    lml_write(memory, snap, display, LML_PAGE, &view);
    display_destroy(display);
    if (fclose(memory) == 0 && len <= INT_MAX)
        doc = xmlReadMemory(text, (int)len, NULL, NULL,
                            XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOBLANKS |
                                XML_PARSE_COMPACT);
    free(text);
    return doc;
}

static xmlDoc *transform(xsltStylesheet *sheet, xmlDoc *lml, int64_t refresh_s)
{
    xsltTransformContext *context = xcheck(xsltNewTransformContext(sheet, lml));
    xsltSecurityPrefs *security = xcheck(xsltNewSecurityPrefs());
    char *seconds = xasprintf("%lld", (long long)refresh_s);
    const char *parameters[] = { "refresh", seconds, NULL };
    xmlDoc *page;

    for (int option = XSLT_SECPREF_READ_FILE; option <= XSLT_SECPREF_WRITE_NETWORK; option++)
        xsltSetSecurityPrefs(security, (xsltSecurityOption)option, xsltSecurityForbid);
    xsltSetCtxtSecurityPrefs(security, context);
    page = xsltApplyStylesheetUser(sheet, lml, parameters, NULL, NULL, context);
    xsltFreeTransformContext(context);
    xsltFreeSecurityPrefs(security);
    free(seconds);
    return page;
}

int html_write(FILE *stream, const struct snapshot *snap, const struct selection *selection,
               int64_t refresh_s, struct error *err)
{
    xsltStylesheet *sheet;
    xmlDoc *lml, *page = NULL;
    xmlChar *text = NULL;
    int len = 0;

    xmlSetExternalEntityLoader(load_asset);
    sheet = xsltParseStylesheetFile((const xmlChar *)ASSET_URL "page.xsl");
    lml = make_lml(snap, selection);
    if (sheet && lml)
        page = transform(sheet, lml, refresh_s);
    xmlFreeDoc(lml);
    if (page && xsltSaveResultToString(&text, &len, page, sheet) == 0)
        fwrite(text, 1, (size_t)len, stream);
    xmlFree(text);
    xmlFreeDoc(page);
    xsltFreeStylesheet(sheet);
    return len > 0 ? 0 : error_set(err, "cannot turn this state into a page; is memory short?");
}
