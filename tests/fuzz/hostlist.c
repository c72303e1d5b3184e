/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A host list has as many hosts as were counted, and they survive being folded again. */
#include <stdlib.h>
#include <string.h>

#include "common/fuzz.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

static void check_hosts(const char *list, int count)
{
    struct strtab strings = { 0 };
    struct strbuf folded = { 0 };
    struct names hosts = { 0 };
    struct hostlist_walk walk;
    struct error err;

    hostlist_begin(&walk, list);
    for (const char *host; (host = hostlist_next(&walk));) {
        fuzz_require(hostlist_is_name(host), "a list yields names", host);
        vec_push(&hosts, strtab_intern(&strings, host));
    }
    fuzz_require(hosts.n == count, "the count is that of the walk", list);
    hostlist_format(&folded, &hosts);
    list = strbuf_str(&folded);
    fuzz_require(hostlist_count(list, &err) == count, "folding keeps the count", list);
    hostlist_begin(&walk, list);
    for (int i = 0; i < hosts.n; i++)
        fuzz_require(text_equal(hostlist_next(&walk), hosts.v[i]), "folding keeps each host", list);
    strtab_release(&strings);
    strbuf_release(&folded);
    free(hosts.v);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *list = xstrndup((const char *)data, size);
    struct error err = { "" };
    int count = hostlist_count(list, &err);

    if (count < 0)
        fuzz_check_error(&err);
    else if (count <= MAX_FUZZED_HOSTS)
        check_hosts(list, count);
    free(list);
    return 0;
}
