/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libibnetdisc runs in a child, because the library prints its errors and trusts its cache files.
 * The child writes the fabric as a dump, so that scans and dumps share one reader. */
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
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/fabric/dump.h"
#include "util/bounds.h"
#include "util/subprocess.h"
#include "util/xalloc.h"

/* What the library has found, printed as a dump */

enum {
    PHYS_STATE_LINK_UP = 5,
    HAS_EXTENDED_SPEEDS = 0x4000,  /* in CapabilityMask */
    HAS_MASK_2 = 0x8000,           /* in CapabilityMask */
    HAS_EXTENDED_SPEEDS_2 = 0x800, /* in CapabilityMask2 */
    FDR10_ACTIVE = 1,              /* in Mellanox's ExtendedPortInfo */

    /* LinkSpeedExtActive2 is bits 449 and 450. Older releases of libibmad do not name it. */
    SPEED_2_BYTE = 56,
    SPEED_2_MASK = 0x60
};

/* By the value of the field in PortInfo, which has one bit set. */
static const int widths[] = { [1] = 1, [2] = 4, [4] = 8, [8] = 12, [16] = 2 };
static const int speeds[] = { [1] = SPEED_SDR, [2] = SPEED_DDR, [4] = SPEED_QDR };
static const int extended_speeds[] = {
    [1] = SPEED_FDR, [2] = SPEED_EDR, [4] = SPEED_HDR, [8] = SPEED_NDR
};

/* 0, which is unknown, for a value that the table lacks. */
#define LOOK_UP(table, value) ((value) < ARRAY_LEN(table) ? (table)[value] : 0)

static int port_info(ibnd_port_t *port, enum MAD_FIELDS which)
{
    return (int)mad_get_field(port->info, 0, which);
}

static bool runs_at_xdr(ibnd_port_t *port, ibnd_port_t *capabilities)
{
    if (!(port_info(capabilities, IB_PORT_CAPMASK_F) & HAS_MASK_2))
        return false;
    if (!(port_info(capabilities, IB_PORT_CAPMASK2_F) & HAS_EXTENDED_SPEEDS_2))
        return false;
    return port->info[SPEED_2_BYTE] & SPEED_2_MASK;
}

/* Each generation of speeds has a field of its own. Where the device has a newer field, that field
 * overrides the older fields. */
static enum lane_speed speed_of(ibnd_port_t *port, ibnd_port_t *capabilities)
{
    int basic = port_info(port, IB_PORT_LINK_SPEED_ACTIVE_F);
    int extended = port_info(port, IB_PORT_LINK_SPEED_EXT_ACTIVE_F);
    uint32_t mellanox_speed =
        mad_get_field(port->ext_info, 0, IB_MLNX_EXT_PORT_LINK_SPEED_ACTIVE_F);
    enum lane_speed speed = LOOK_UP(speeds, basic);

    if (port_info(capabilities, IB_PORT_CAPMASK_F) & HAS_EXTENDED_SPEEDS) {
        if (runs_at_xdr(port, capabilities))
            return SPEED_XDR;
        if (extended != 0)
            return LOOK_UP(extended_speeds, extended);
    }
    return speed == SPEED_QDR && (mellanox_speed & FDR10_ACTIVE) ? SPEED_FDR10 : speed;
}

/* The rate at which the link runs, which may be less than the port can do. */
static struct link_rate active_rate(ibnd_port_t *port)
{
    /* A switch states its capabilities once, at its port 0. */
    ibnd_port_t *capabilities = port->node->type == IB_NODE_SWITCH ? port->node->ports[0] : port;
    int width = port_info(port, IB_PORT_LINK_WIDTH_ACTIVE_F);
    enum lane_speed speed = capabilities ? speed_of(port, capabilities) : SPEED_UNKNOWN;

    return (struct link_rate){ .width = LOOK_UP(widths, width), .speed = speed };
}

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

    link_rate_format(&rate, active_rate(port));
    fprintf(out, "[%d] ", port->portnum);
    print_id(out, port->remoteport->node);
    fprintf(out, "[%d] # %s\n", port->remoteport->portnum, rate.data);
    strbuf_release(&rate);
}

static void print_port(FILE *out, const ibnd_node_t *node, int number)
{
    ibnd_port_t *port = node->ports[number];
    bool is_up;

    if (!port)
        return;
    is_up = port_info(port, IB_PORT_PHYS_STATE_F) == PHYS_STATE_LINK_UP;
    if (port->remoteport) {
        print_cable(out, port);
    } else if (node->type == IB_NODE_SWITCH && is_up) {
        /* dump_read() takes a line with the word "failed" for an error message. */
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

/* ibdiag.conf, where a site sets the defaults of ibnetdiscover and its kin */

#define SYSTEM_IBDIAG_CONF "/etc/infiniband-diags/ibdiag.conf"

struct ibdiag_conf {
    char *adapter;       /* NULL for the first adapter */
    int port;            /* 0 for the first active port */
    unsigned timeout_ms; /* for one query; 0 for the library's default */
    uint64_t m_key;
    bool asks_for_fdr10; /* FDR10 takes a query that only Mellanox devices know */
};

/* The value may be in any of C's bases. The message leaves the value out, which may be a secret
 * key. */
static int parse_number(const char *key, const char *value, uint64_t limit, uint64_t *number,
                        struct error *err)
{
    char *end;

    errno = 0;
    *number = strtoull(value, &end, 0);
    if (!text_is_digit(*value) || *end || errno != 0 || *number > limit)
        return error_set(err, "%s is not a number, or too large", key);
    return 0;
}

/* Other keys are for other tools. */
static int apply_setting(struct ibdiag_conf *conf, const char *key, const char *value,
                         struct error *err)
{
    uint64_t number = 0;
    int rc = 0;

    if (text_equal(key, "CA")) {
        free(conf->adapter);
        conf->adapter = xstrdup(value);
    } else if (text_equal(key, "Port")) {
        rc = parse_number(key, value, MAX_PORT_NUMBER, &number, err);
        conf->port = (int)number;
    } else if (text_equal(key, "timeout")) {
        rc = parse_number(key, value, INT_MAX, &number, err);
        conf->timeout_ms = (unsigned)number;
    } else if (text_equal(key, "m_key")) {
        rc = parse_number(key, value, UINT64_MAX, &conf->m_key, err);
    } else if (text_equal(key, "MLX_EPI")) {
        conf->asks_for_fdr10 = text_equal(value, "true") || text_equal(value, "TRUE");
    }
    return rc;
}

static int read_conf_line(struct ibdiag_conf *conf, char *line, struct error *err)
{
    char *rest;
    const char *key, *value;

    *strchrnul(line, '#') = '\0';
    key = strtok_r(line, "=" TEXT_BLANKS, &rest);
    value = key ? strtok_r(NULL, "=" TEXT_BLANKS, &rest) : NULL;
    return value ? apply_setting(conf, key, value, err) : 0;
}

static int read_conf_lines(struct ibdiag_conf *conf, struct input *in, struct error *err)
{
    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc <= 0)
            return rc;
        if (read_conf_line(conf, line, err) < 0)
            return input_fail(in, err);
    }
}

/* Fill conf from the file at path. If path is NULL, the system's file is used, if it can be read.
 * The caller frees conf->adapter, even after a failure. */
static int read_ibdiag_conf(struct ibdiag_conf *conf, const char *path, struct error *err)
{
    struct input *in;
    int rc;

    *conf = (struct ibdiag_conf){ .asks_for_fdr10 = true };
    /* The system's file holds keys, and so may be for root alone. */
    if (!path && access(SYSTEM_IBDIAG_CONF, R_OK) != 0)
        return 0;
    in = input_open(text_or(path, SYSTEM_IBDIAG_CONF), err);
    if (!in)
        return -1;
    rc = read_conf_lines(conf, in, err);
    input_close(in);
    return rc;
}

/* The child process, whose exit status is 0 or an errno */

enum {
    MAX_EXIT_STATUS = 125 /* higher statuses have special meanings */
};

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

/* The parent process */

/* The library reports success even when a scan lost a part of the fabric, so the library's messages
 * are read too. */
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

/* Override the adapter and the port of conf by those that text, "CA[:PORT]", names. */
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

/* Append " at CA:PORT", as far as the adapter and the port are chosen. */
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

    if (read_ibdiag_conf(&conf, conf_path, err) < 0)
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
