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
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/fabric/dump.h"
#include "read/fabric/dump_print.h"
#include "read/fabric/ibdiag_conf.h"
#include "util/bounds.h"
#include "util/subprocess.h"
#include "util/xalloc.h"

enum {
    MAX_EXIT_STATUS = 125 /* those above have special meanings */
};

/* This and the next three run in the child. They return its exit status: 0, or an errno. */
static int print_fabric(ibnd_fabric_t *found)
{
    FILE *out = xcheck(fdopen(STDOUT_FILENO, "w"));

    dump_print(out, found);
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
    if (child.timed_out) {
        error_format(err, "%s: libibnetdisc did not load this cache within the timeout of %g s",
                     input_name(in), timeout_s);
        goto done;
    }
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
