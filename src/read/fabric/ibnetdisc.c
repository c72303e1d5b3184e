/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libibnetdisc runs in a child, as it prints its errors and trusts its cache files. The child
 * writes what it finds as a dump, so that scans and dumps share one reader. */
#include "read/fabric/ibnetdisc.h"

#include "util/text.h"

#define CACHE_MAGIC "\x2b\x83\xe7\x8f"
#define USE_A_DUMP                                                                                 \
    "save the output of ibnetdiscover where that works and use -t FILE, which needs no privileges"

bool ibnetdisc_is_cache(const char *head)
{
    return text_after(head, CACHE_MAGIC) != NULL;
}

#if WITH_IB

#include <errno.h>
#include <infiniband/ibnetdisc.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/fabric/dump.h"
#include "read/fabric/ibdiag_conf.h"
#include "read/fabric/port_info.h"
#include "util/bounds.h"
#include "util/subprocess.h"
#include "util/xalloc.h"

enum {
    MAX_EXIT_STATUS = 125 /* those above have special meanings */
};

/* How a dump spells a type of node. */
struct spelling {
    const char *word;
    char id_letter;
};

static struct spelling spelling_of(const ibnd_node_t *node)
{
    if (node->type == IB_NODE_SWITCH)
        return (struct spelling){ "Switch", 'S' };
    if (node->type == IB_NODE_ROUTER)
        return (struct spelling){ "Rt", 'R' };
    return (struct spelling){ "Ca", 'H' };
}

static void print_id(FILE *out, const ibnd_node_t *node)
{
    fprintf(out, "\"%c-%016" PRIx64 "\"", spelling_of(node).id_letter, node->guid);
}

static void print_description(FILE *out, const ibnd_node_t *node)
{
    for (int i = 0; i < IB_SMP_DATA_SIZE && node->nodedesc[i]; i++) {
        char c = node->nodedesc[i];
        bool is_printable = c >= ' ' && c <= '~';

        putc(is_printable ? c : ' ', out);
    }
}

static void print_header(FILE *out, ibnd_node_t *node)
{
    fprintf(out, "devid=0x%x\n", mad_get_field(node->info, 0, IB_NODE_DEVID_F));
    fprintf(out, "%s %d ", spelling_of(node).word, node->numports);
    print_id(out, node);
    fputs(" # \"", out);
    print_description(out, node);
    fputs("\"\n", out);
}

static void print_cable(FILE *out, ibnd_port_t *port)
{
    struct strbuf rate = { 0 };

    link_rate_format(&rate, port_info_rate(port));
    fprintf(out, "[%d] ", port->portnum);
    print_id(out, port->remoteport->node);
    fprintf(out, "[%d] # %s\n", port->remoteport->portnum, rate.data);
    strbuf_release(&rate);
}

static void print_port(FILE *out, const ibnd_node_t *node, int number)
{
    ibnd_port_t *port = node->ports[number];

    if (!port)
        return;
    if (port->remoteport) {
        print_cable(out, port);
    } else if (node->type == IB_NODE_SWITCH && port_info_is_up(port)) {
        /* dump_read() knows this for an error message by the word "failed". */
        fprintf(out,
                "port %d of switch 0x%016" PRIx64 " has a link, but its peer failed to answer\n",
                number, node->guid);
    }
}

static void print_record(ibnd_node_t *node, void *out)
{
    print_header(out, node);
    for (int number = 1; number <= node->numports; number++)
        print_port(out, node, number);
}

/* This and the next three run in the child. They return its exit status: 0, or an errno. */
static int print_fabric(ibnd_fabric_t *found)
{
    FILE *out = xcheck(fdopen(STDOUT_FILENO, "w"));

    ibnd_iter_nodes(found, print_record, out);
    return fflush(out) == 0 ? 0 : EIO;
}

static int status_of_failure(void)
{
    return errno > 0 && errno <= MAX_EXIT_STATUS ? errno : EIO;
}

static int load_in_child(const void *path)
{
    ibnd_fabric_t *found;

    errno = 0;
    found = ibnd_load_fabric(path, 0);
    return found ? print_fabric(found) : status_of_failure();
}

static int scan_in_child(const void *arg)
{
    const struct ibdiag_conf *conf = arg;
    ibnd_config_t config = { .timeout_ms = conf->timeout_ms,
                             .flags = conf->asks_for_fdr10 ? IBND_CONFIG_MLX_EPI : 0,
                             .mkey = conf->m_key };
    ibnd_fabric_t *found;

    errno = 0;
    found = ibnd_discover_fabric(conf->adapter, conf->port, NULL, &config);
    return found ? print_fabric(found) : status_of_failure();
}

/* The library reports success even when it lost a part of the fabric, so read its messages too. */
static int read_child_output(struct fabric *fabric, struct subprocess *child, struct error *err)
{
    struct input *in;
    int rc;

    strbuf_puts(&child->out, strbuf_str(&child->log));
    in = input_from_memory("the fabric", child->out.data, child->out.len, err);
    if (!in)
        return -1;
    rc = dump_read(fabric, in, err);
    input_close(in);
    return rc;
}

int ibnetdisc_read_cache(struct fabric *fabric, struct input *in, double timeout_s,
                         struct error *err)
{
    /* The library wants a path, and the input may be a pipe, or gzipped. */
    FILE *copy = input_spool(in, err);
    struct subprocess child = { 0 };
    char *path;
    int rc = -1;

    if (!copy)
        return -1;
    path = xasprintf("/proc/self/fd/%d", fileno(copy));
    if (subprocess_call(&child, load_in_child, path, subprocess_deadline(timeout_s), err) < 0)
        goto done;
    if (child.exit_code != 0) {
        error_format(err,
                     "%s: libibnetdisc cannot load this cache: it is truncated, or from a "
                     "scan that lost part of the fabric",
                     input_name(in));
        goto done;
    }
    rc = read_child_output(fabric, &child, err);
done:
    subprocess_release(&child);
    free(path);
    fclose(copy);
    return rc;
}

/* Replace in conf what text says of the adapter and its port. */
static int choose_local_port(struct ibdiag_conf *conf, const char *text, struct error *err)
{
    const char *colon = strchrnul(text, ':');
    int64_t number = *colon ? text_number(colon + 1) : conf->port;

    if (number < 0 || number > MAX_PORT_NUMBER)
        return error_set(err, "--fabric=%s: expected CA or CA:PORT, such as mlx5_0:1", text);
    conf->port = (int)number;
    if (colon > text) {
        free(conf->adapter);
        conf->adapter = xasprintf("%.*s", (int)(colon - text), text);
    }
    return 0;
}

/* " at CA:PORT", as far as those are chosen. */
static void describe_local_port(struct strbuf *out, const struct ibdiag_conf *conf)
{
    if (conf->adapter || conf->port > 0)
        strbuf_printf(out, " at %s", text_or(conf->adapter, ""));
    if (conf->port > 0)
        strbuf_printf(out, ":%d", conf->port);
}

static void explain_failed_scan(const struct subprocess *child, const struct ibdiag_conf *conf,
                                double timeout_s, struct error *err)
{
    int code = child->exit_code;
    struct strbuf where = { 0 };
    struct error why;

    describe_local_port(&where, conf);
    if (child->timed_out)
        error_format(&why, "no answer within the timeout of %g s", timeout_s);
    else if (code == ENOENT || code == ENODEV)
        error_format(&why, "no %sInfiniBand adapter", where.len > 0 ? "such " : "");
    else if (code == EACCES || code == EPERM)
        error_format(&why, "no permission to use the InfiniBand adapter");
    else
        subprocess_describe(child, &why);
    error_format(err, "cannot scan the fabric%s: %s; " USE_A_DUMP, strbuf_str(&where), why.text);
    strbuf_release(&where);
}

int ibnetdisc_scan(struct fabric *fabric, const char *port, const char *conf_path, double timeout_s,
                   struct error *err)
{
    struct subprocess child = { 0 };
    struct ibdiag_conf conf;
    int rc = -1;

    if (ibdiag_conf_read(&conf, conf_path, err) < 0)
        goto done;
    if (choose_local_port(&conf, port, err) < 0)
        goto done;
    if (subprocess_call(&child, scan_in_child, &conf, subprocess_deadline(timeout_s), err) < 0)
        goto done;
    if (child.exit_code != 0) {
        explain_failed_scan(&child, &conf, timeout_s, err);
        goto done;
    }
    rc = read_child_output(fabric, &child, err);
done:
    subprocess_release(&child);
    free(conf.adapter);
    return rc;
}

#else

int ibnetdisc_read_cache(struct fabric *fabric, struct input *in, double timeout_s,
                         struct error *err)
{
    (void)fabric, (void)timeout_s;
    return error_set(err, "%s: built without libibnetdisc, we cannot read its cache; " USE_A_DUMP,
                     input_name(in));
}

int ibnetdisc_scan(struct fabric *fabric, const char *port, const char *conf_path, double timeout_s,
                   struct error *err)
{
    (void)fabric, (void)port, (void)conf_path, (void)timeout_s;
    return error_set(err, "built without libibnetdisc, we cannot scan a fabric; " USE_A_DUMP);
}

#endif
