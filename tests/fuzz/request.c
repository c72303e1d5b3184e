/* SPDX-License-Identifier: GPL-2.0-or-later */
/* PTP's request. Whatever it asks for, the answer is well-formed, and has the same node display
 * when its scheme comes back. */
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

#include "common/fuzz.h"
#include "ptp/poll.h"
#include "ptp/request.h"
#include "util/xalloc.h"

static const char state[] =
    "SwitchName=a Nodes=n[1-2]\nSwitchName=b Nodes=n3,r01n01\nSwitchName=top Switches=a,b\n"
    "JobId=1 JobName=x UserId=ann(1) JobState=RUNNING Partition=p NodeList=n[2-3] NumCPUs=4\n"
    "JobId=2 JobName=y UserId=bob(2) JobState=PENDING Partition=p NumCPUs=16\n";

/* NULL if the request is refused. */
static char *answer(const struct snapshot *snap, const char *request, size_t size)
{
    struct display *display = display_create(snap, SWITCHES_BY_FIRST_HOST);
    struct perl_options options = { 0 };
    struct error err = { "" };
    struct view view = { 0 };
    char *text = NULL;

    if (request_parse(request, size, &view, &options, &err) < 0) {
        fuzz_check_error(&err);
    } else {
        if (scheme_choice_apply(SCHEME_AUTOMATIC, &view, snap, display, &err) < 0)
            fuzz_check_error(&err);
        fuzz_require(!view.site_scheme || view.site_scheme->top.node_count == snap->nodes.n,
                     "a site's scheme has every node", "");
        text = fuzz_write(snap, LML_ANSWER, &view);
    }
    view_release(&view);
    perl_options_release(&options);
    display_destroy(display);
    return text;
}

/* A copy of what stands between two marks. */
static char *between(const char *text, const char *start, const char *end)
{
    const char *from = strstr(text, start) + strlen(start);

    return xstrndup(from, (size_t)(strstr(from, end) - from));
}

static void check_next_poll(const struct snapshot *snap, const char *first)
{
    char *attributes = between(first, "<nodedisplaylayout", ">");
    char *scheme = between(first, "<scheme>", "</scheme>");
    char *layout = between(first, "<el0", "</nodedisplaylayout>");
    char *request = xasprintf("<layout><nodedisplaylayout%s><schemehint>%s</schemehint>"
                              "<el0%s</nodedisplaylayout></layout>",
                              attributes, scheme, layout);
    char *second = answer(snap, request, strlen(request));
    char *before, *after;

    fuzz_require(second, "our own layout is accepted", request);
    before = between(first, "<nodedisplay ", "</nodedisplay>");
    after = between(second, "<nodedisplay ", "</nodedisplay>");
    fuzz_require(strcmp(before, after) == 0, "the node display stays the same", request);
    free(after);
    free(before);
    free(second);
    free(request);
    free(layout);
    free(scheme);
    free(attributes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err = { "" };
    struct snapshot *snap = fuzz_load(state, strlen(state), &err);
    char *text;

    fuzz_require(snap, "the state is good", err.text);
    text = answer(snap, (const char *)data, size);
    if (text) {
        xmlDoc *doc = xmlReadMemory(text, (int)strlen(text), NULL, NULL, XML_PARSE_NONET);

        fuzz_require(doc, "the answer is well-formed", text);
        xmlFreeDoc(doc);
        /* A request can forge that mark, and a site's box is then taken for ours. */
        if (!memmem(data, size, TAGNAME_OTHERS, strlen(TAGNAME_OTHERS)))
            check_next_poll(snap, text);
    }
    free(text);
    snapshot_destroy(snap);
    return 0;
}
