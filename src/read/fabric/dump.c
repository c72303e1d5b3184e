/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/dump.h"

#include <string.h>

#include "read/fabric/dump_ports.h"
#include "read/fabric/dump_records.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_DEVICES = 16 * MAX_NODES,
    MAX_QUOTED_BYTES = 400 /* of a failed scan's errors */
};

struct dump {
    struct fabric *fabric;
    struct dump_records records;
    bool has_devices;
    struct strbuf errors; /* the first few */
};

/* "ibnetdiscover -s" prints one for each device that it reaches. */
static bool is_progress_line(const char *line)
{
    return text_after(line, "DR path slid") != NULL;
}

/* Whether it is marked as a message of ibnetdiscover or of one of its libraries. */
static bool is_own_message(const char *line)
{
    static const char *const marks[] = { "ibwarn: [", "ibpanic: [",
                                         "iberror: ", "ibnetdisc.c:", "query_smp.c:" };
    size_t len = strcspn(line, "\r\n");

    if (!memchr(line, ':', len))
        return false;
    for (int i = 0; i < ARRAY_LEN(marks); i++) {
        if (memmem(line, len, marks[i], strlen(marks[i])))
            return true;
    }
    return false;
}

bool dump_recognizes(const char *line)
{
    return dump_records_recognizes(line) || dump_ports_recognizes(line) || is_progress_line(line) ||
           is_own_message(line);
}

static bool is_error_message(const char *line)
{
    if (*line == '#' || is_progress_line(line))
        return false;
    return strstr(line, "failed") || strstr(line, "bad status") || strstr(line, "ibpanic") ||
           strstr(line, "timed out");
}

/* libibnetdisc starts a message with "FILE.c:LINE; ", which tells a user nothing. */
static const char *without_source_line(const char *message)
{
    const char *source_line = strstr(message, ".c:");
    const char *end = source_line ? strstr(source_line, "; ") : NULL;

    return end ? end + strlen("; ") : message;
}

static void note_message(struct dump *dump, const char *line)
{
    bool is_error = is_error_message(line);

    if (!is_error && !is_own_message(line))
        return;
    line = without_source_line(line);
    if (is_error && !dump->fabric->scan_error)
        dump->fabric->scan_error = fabric_keep_text(dump->fabric, line);
    if (dump->errors.len < MAX_QUOTED_BYTES) {
        strbuf_separate(&dump->errors, "; ");
        strbuf_puts(&dump->errors, line);
    }
}

static int read_line(struct dump *dump, const char *line, struct error *err)
{
    int rc = dump_records_read_line(&dump->records, line);

    if (rc == 0)
        rc = dump_ports_read_line(dump->fabric, line);
    if (rc < 0)
        return error_set(err, "a truncated or malformed line of ibnetdiscover's");
    if (rc == 0)
        note_message(dump, line);
    else
        dump->has_devices = true;
    if (dump->fabric->devices.n > MAX_DEVICES)
        return error_set(err, "over the limit of %d devices in a fabric", MAX_DEVICES);
    return 0;
}

static int read_lines(struct dump *dump, struct input *in, struct error *err)
{
    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc <= 0)
            return rc;
        if (read_line(dump, text_skip_blanks(line), err) < 0)
            return input_fail(in, err);
    }
}

static int refuse_without_devices(const struct dump *dump, const char *name, struct error *err)
{
    if (dump->errors.len > 0)
        return error_set(err, "%s: the scan failed: %s", name, dump->errors.data);
    return error_set(err, "%s: no devices and cables; \"ibnetdiscover -l\" does not list cables",
                     name);
}

int dump_read(struct fabric *fabric, struct input *in, struct error *err)
{
    struct dump dump = { .fabric = fabric, .records = dump_records_begin(fabric) };
    int rc = read_lines(&dump, in, err);

    if (rc == 0 && !dump.has_devices)
        rc = refuse_without_devices(&dump, input_name(in), err);
    strbuf_release(&dump.errors);
    return rc;
}
