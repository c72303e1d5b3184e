/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/raw_hosts.h"

#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

#define GPU_SUFFIX "-gpu"

enum {
    MAX_COUNT_DIGITS = 9
};

void raw_hosts_release(struct raw_hosts *hosts)
{
    for (int i = 0; i < hosts->hosts.n; i++) {
        for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++)
            strbuf_release(&hosts->hosts.v[i].ids[kind]);
    }
    free(hosts->hosts.v);
    strtab_release(&hosts->names);
}

const char *raw_list_key(enum raw_list list)
{
    static const char *const keys[] = {
        [RAW_NODELIST] = "nodelist",
        [RAW_VNODELIST] = "vnodelist",
        [RAW_GPULIST] = "gpulist",
    };

    return keys[list];
}

static struct raw_host *host_named(struct raw_hosts *hosts, const char *name)
{
    int index = strtab_add(&hosts->names, name);

    if (index == hosts->hosts.n)
        vec_push(&hosts->hosts, (struct raw_host){ 0 });
    return &hosts->hosts.v[index];
}

static void cut_gpu_suffix(char *name)
{
    size_t len = strlen(name);

    if (len > strlen(GPU_SUFFIX) && text_equal(name + len - strlen(GPU_SUFFIX), GPU_SUFFIX))
        name[len - strlen(GPU_SUFFIX)] = '\0';
}

static bool is_ids(const char *text)
{
    return text_is_digit(*text) && !text[strspn(text, "0123456789,-")];
}

/* pair is "host,number", or just "host". */
static int add_pair(struct raw_hosts *hosts, enum raw_list list, char *pair, struct error *err)
{
    char *name = strsep(&pair, ",");
    const char *number = text_or(pair, "0");
    enum resource_kind kind = list == RAW_GPULIST ? RESOURCE_GPU : RESOURCE_CPU;
    struct raw_host *host;

    if (list == RAW_GPULIST)
        cut_gpu_suffix(name);
    if (!hostlist_is_name(name) || !is_ids(number))
        return error_set(err, "%s has \"(%.60s,%.20s)\" for a host and a number",
                         raw_list_key(list), name, number);
    host = host_named(hosts, name);
    if (list == RAW_VNODELIST) {
        host->counts[kind] +=
            strlen(number) > MAX_COUNT_DIGITS ? INT32_MAX : text_scan_number(&number);
    } else {
        strbuf_separate(&host->ids[kind], ",");
        strbuf_puts(&host->ids[kind], number);
    }
    return 0;
}

int raw_hosts_add(struct raw_hosts *hosts, enum raw_list list, const char *text, struct error *err)
{
    char *copy = xstrdup(text_or(text, ""));
    char *rest;
    char *pair = strtok_r(copy, "()", &rest);
    int rc = 0;

    for (; pair && rc == 0; pair = strtok_r(NULL, "()", &rest)) {
        bool is_separator = !pair[strspn(pair, ", ")];

        if (!is_separator)
            rc = add_pair(hosts, list, pair, err);
    }
    free(copy);
    return rc;
}

static int put_resource(const struct raw_host *host, enum resource_kind kind,
                        const struct resources **held, struct pool *pool, struct error *err)
{
    if (host->ids[kind].len > 0)
        return resources_put_ids(pool, held, kind, host->ids[kind].data, err);
    resources_put_count(pool, held, kind, host->counts[kind]);
    return 0;
}

int raw_hosts_to_groups(const struct raw_hosts *hosts, struct allocation_groups *groups,
                        struct pool *pool, struct error *err)
{
    for (int i = 0; i < hosts->hosts.n; i++) {
        struct allocation_group group = { .hosts = hosts->names.strings.v[i] };

        if (put_resource(&hosts->hosts.v[i], RESOURCE_CPU, &group.resources, pool, err) < 0)
            return -1;
        if (put_resource(&hosts->hosts.v[i], RESOURCE_GPU, &group.resources, pool, err) < 0)
            return -1;
        vec_push(groups, group);
    }
    return 0;
}
