/* SPDX-License-Identifier: GPL-2.0-or-later */
/* PTP's request. Whatever it asks for, the answer is well-formed. */
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

#include "common/fuzz.h"
#include "ptp/request.h"

static const char state[] =
    "SwitchName=a Nodes=n[1-2]\nSwitchName=b Nodes=n3\nSwitchName=top Switches=a,b\n"
    "JobId=1 JobName=x UserId=ann(1) JobState=RUNNING Partition=p NodeList=n[2-3] NumCPUs=4\n"
    "JobId=2 JobName=y UserId=bob(2) JobState=PENDING Partition=p NumCPUs=16\n";

static void answer(const struct view *view)
{
    struct error err = { "" };
    struct snapshot *snap = fuzz_load(state, strlen(state), &err);
    xmlDoc *doc;
    char *text;

    fuzz_require(snap, "the state is good", err.text);
    text = fuzz_write(snap, LML_ANSWER, view);
    doc = xmlReadMemory(text, (int)strlen(text), NULL, NULL, XML_PARSE_NONET);
    fuzz_require(doc, "the answer is well-formed", text);
    xmlFreeDoc(doc);
    free(text);
    snapshot_destroy(snap);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct perl_options options = { 0 };
    struct error err = { "" };
    struct view view = { 0 };

    if (request_parse((const char *)data, size, &view, &options, &err) < 0)
        fuzz_check_error(&err);
    else
        answer(&view);
    view_release(&view);
    perl_options_release(&options);
    return 0;
}
