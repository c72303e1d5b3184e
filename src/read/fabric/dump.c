/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/dump.h"

#include <string.h>

#include "read/fabric/dump_ports.h"
#include "read/fabric/dump_records.h"
#include "util/bounds.h"
#include "util/text.h"

enum {
    MAX_DEVICES = 16 * MAX_NODES
};

/* "ibnetdiscover -s" prints one for each device that it reaches. */
static bool is_progress_line(const char *line)
{
    return text_after(line, "DR path slid") != NULL;
}

bool dump_recognizes(const char *line)
{
    return dump_records_recognizes(line) || dump_ports_recognizes(line) || is_progress_line(line);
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

static int read_line(struct fabric *fabric, struct dump_records *records, const char *line,
                     struct error *err)
{
    int rc = dump_records_read_line(records, line);

    if (rc == 0)
        rc = dump_ports_read_line(fabric, line);
    if (rc < 0)
        return error_set(err, "a truncated or malformed line of ibnetdiscover's");
    if (rc == 0 && !fabric->scan_error && is_error_message(line))
        fabric->scan_error = fabric_keep_text(fabric, without_source_line(line));
    if (fabric->devices.n > MAX_DEVICES)
        return error_set(err, "over the limit of %d devices in a fabric", MAX_DEVICES);
    return 0;
}

int dump_read(struct fabric *fabric, struct input *in, struct error *err)
{
    struct dump_records records = dump_records_begin(fabric);

    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc < 0)
            return -1;
        if (rc == 0)
            break;
        if (read_line(fabric, &records, text_skip_blanks(line), err) < 0)
            return input_fail(in, err);
    }
    if (fabric->devices.n == 0)
        return error_set(err,
                         "%s: no devices and cables; \"ibnetdiscover -l\" does not list cables",
                         input_name(in));
    return 0;
}
