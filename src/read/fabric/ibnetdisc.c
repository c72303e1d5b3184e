/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libibnetdisc runs in a child, as it prints its errors and trusts its cache files. The child
 * writes what it finds as ibnetdiscover would, so that every source takes the same way in. */
#include "read/fabric/fabric.h"

#include "util/text.h"

#define USE_A_DUMP                                                                                 \
    "save the output of ibnetdiscover where that works and use -t FILE, which needs no privileges"

bool fabric_is_cache(const char *head)
{
    return text_after(head, "\x2b\x83\xe7\x8f") != NULL;
}

#if WITH_IB

#include <errno.h>
#include <infiniband/ibnetdisc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/subprocess.h"
#include "util/xalloc.h"

enum {
    DESCRIPTION_BYTES = 64,
    PORT_IS_LINKED = 5
};

struct task {
    const char *cache; /* a path, or NULL to scan */
    char *adapter;     /* NULL for the first */
    int port;
};

static char id_letter(const ibnd_node_t *node)
{
    return node->type == IB_NODE_SWITCH ? 'S' : node->type == IB_NODE_ROUTER ? 'R' : 'H';
}

static void print_node(ibnd_node_t *node, void *out)
{
    fprintf(out, "devid=0x%x\n%s %d \"%c-%016llx\" # \"",
            mad_get_field(node->info, 0, IB_NODE_DEVID_F),
            node->type == IB_NODE_SWITCH   ? "Switch"
            : node->type == IB_NODE_ROUTER ? "Rt"
                                           : "Ca",
            node->numports, id_letter(node), (unsigned long long)node->guid);
    for (int i = 0; i < DESCRIPTION_BYTES && node->nodedesc[i]; i++)
        putc(node->nodedesc[i] >= ' ' && node->nodedesc[i] <= '~' ? node->nodedesc[i] : ' ', out);
    fputs("\"\n", out);
    for (int i = 1; i <= node->numports; i++) {
        ibnd_port_t *port = node->ports[i];

        if (port && port->remoteport)
            fprintf(out, "[%d] \"%c-%016llx\"\n", i, id_letter(port->remoteport->node),
                    (unsigned long long)port->remoteport->node->guid);
        else if (port && node->type == IB_NODE_SWITCH &&
                 mad_get_field(port->info, 0, IB_PORT_PHYS_STATE_F) == PORT_IS_LINKED)
            fprintf(out, "port %d of switch 0x%016llx has a link, but its peer failed to answer\n",
                    i, (unsigned long long)node->guid);
    }
}

static int discover(const void *arg)
{
    const struct task *task = arg;
    ibnd_config_t config = { 0 }; /* NULL would crash it */
    FILE *out = xcheck(fdopen(STDOUT_FILENO, "w"));
    ibnd_fabric_t *found;

    errno = 0;
    found = task->cache ? ibnd_load_fabric(task->cache, 0)
                        : ibnd_discover_fabric(task->adapter, task->port, NULL, &config);
    if (!found)
        return errno > 0 && errno < 126 ? errno : EIO;
    ibnd_iter_nodes(found, print_node, out);
    return fflush(out) == 0 ? 0 : EIO;
}

/* The library returns what it found even when it lost the rest, so read its complaints too. */
static int read_result(struct fabric *fabric, struct subprocess *child, struct error *err)
{
    struct input *in;
    int rc;

    strbuf_puts(&child->out, strbuf_str(&child->log));
    in = input_from_memory("the fabric", child->out.data, child->out.len, err);
    rc = in ? fabric_text_read(fabric, in, err) : -1;
    input_close(in);
    return rc;
}

int fabric_cache_read(struct fabric *fabric, struct input *in, double timeout_s, struct error *err)
{
    FILE *copy = input_spool(in, err);
    char *path = copy ? xasprintf("/proc/self/fd/%d", fileno(copy)) : NULL;
    struct task task = { .cache = path };
    struct subprocess child = { 0 };
    int rc =
        copy ? subprocess_call(&child, discover, &task, subprocess_deadline(timeout_s), err) : -1;

    if (rc == 0 && child.exit_code != 0)
        rc = error_set(err,
                       "%s: libibnetdisc cannot load this cache: it is truncated, or from a "
                       "scan that lost part of the fabric",
                       input_name(in));
    if (rc == 0)
        rc = read_result(fabric, &child, err);
    if (copy)
        fclose(copy);
    subprocess_release(&child);
    free(path);
    return rc;
}

static int explain_failure(const struct subprocess *child, const char *port, double timeout_s,
                           struct error *err)
{
    int code = child->exit_code;
    struct error why;

    if (child->timed_out)
        error_format(&why, "no answer within the timeout of %g s", timeout_s);
    else if (code == ENOENT || code == ENODEV)
        error_format(&why, "no %sInfiniBand adapter", *port ? "such " : "");
    else if (code == EACCES || code == EPERM)
        error_format(&why, "no permission to use the InfiniBand adapter");
    else
        subprocess_describe(child, &why);
    return error_set(err, "cannot scan the fabric%s%s: %s; " USE_A_DUMP, *port ? " at " : "", port,
                     why.text);
}

int fabric_scan(struct fabric *fabric, const char *port, double timeout_s, struct error *err)
{
    size_t len = strcspn(port, ":");
    int64_t number = port[len] ? text_number(port + len + 1) : 0;
    struct task task = { .port = (int)number };
    struct subprocess child = { 0 };
    int rc;

    if (number < 0 || number > 255)
        return error_set(err, "--fabric=%s: expected CA or CA:PORT, such as mlx5_0:1", port);
    task.adapter = len ? xasprintf("%.*s", (int)len, port) : NULL;
    rc = subprocess_call(&child, discover, &task, subprocess_deadline(timeout_s), err);
    if (rc == 0)
        rc = child.exit_code == 0 ? read_result(fabric, &child, err)
                                  : explain_failure(&child, port, timeout_s, err);
    subprocess_release(&child);
    free(task.adapter);
    return rc;
}

#else

int fabric_cache_read(struct fabric *fabric, struct input *in, double timeout_s, struct error *err)
{
    (void)fabric, (void)timeout_s;
    return error_set(err, "%s: built without libibnetdisc, we cannot read its cache; " USE_A_DUMP,
                     input_name(in));
}

int fabric_scan(struct fabric *fabric, const char *port, double timeout_s, struct error *err)
{
    (void)fabric, (void)port, (void)timeout_s;
    return error_set(err, "built without libibnetdisc, we cannot scan a fabric; " USE_A_DUMP);
}

#endif
