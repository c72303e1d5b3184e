/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/ibdiag_conf.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "read/text/input.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define SYSTEM_PATH "/etc/infiniband-diags/ibdiag.conf"

/* In any of C's bases. The message leaves the value out, as it may be a secret key. */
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

static int read_line(struct ibdiag_conf *conf, char *line, struct error *err)
{
    char *rest;
    const char *key, *value;

    *strchrnul(line, '#') = '\0';
    key = strtok_r(line, "=" TEXT_BLANKS, &rest);
    value = key ? strtok_r(NULL, "=" TEXT_BLANKS, &rest) : NULL;
    return value ? apply_setting(conf, key, value, err) : 0;
}

static int read_lines(struct ibdiag_conf *conf, struct input *in, struct error *err)
{
    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc <= 0)
            return rc;
        if (read_line(conf, line, err) < 0)
            return input_fail(in, err);
    }
}

int ibdiag_conf_read(struct ibdiag_conf *conf, const char *path, struct error *err)
{
    struct input *in;
    int rc;

    *conf = (struct ibdiag_conf){ .asks_for_fdr10 = true };
    if (!path && access(SYSTEM_PATH, R_OK) != 0) /* it may be for root alone, as it holds keys */
        return 0;
    in = input_open(text_or(path, SYSTEM_PATH), err);
    if (!in)
        return -1;
    rc = read_lines(conf, in, err);
    input_close(in);
    return rc;
}
