/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A dump has one of two forms. In the usual form, which is also ibsim's, each device has a record:
 * some attributes, a header, and a line for each port with a cable.
 *
 *     devid=0xd2f0
 *     Switch  41 "S-b8599f0300000020"     # "leaf2" base port 0 lid 7 lmc 0
 *     [3]     "H-0c42a10300000070"[1]     # "n03 HCA-1" lid 9 4xHDR
 *
 * "ibnetdiscover -p" writes a port list: a line for each port, with or without a cable.
 *
 *     CA 4 1 0x0c42a10300000071 4x EDR - SW 7 3 0xb8599f0300000020 ( 'n03 HCA-1' - 'leaf2' )
 *     SW 7 4 0xb8599f0300000020 4x SDR 'leaf2'
 *
 * The messages of ibnetdiscover and its libraries may stand between the lines of either form. */
#include "read/fabric/dump.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define BETWEEN_PORTS " - "
#define BETWEEN_DESCRIPTIONS "' - '"

enum {
    AGGREGATION_NODE_DEVICE_ID = 0xcf09,
    GUID_DIGITS = 16,
    MAX_DEVICES = 16 * MAX_NODES,
    MAX_QUOTED_BYTES = 400 /* of a failed scan's errors */
};

struct dump {
    struct fabric *fabric;
    int device; /* of the last header; -1 before the first header */
    bool next_is_aggregation_node;
    bool has_devices;
    struct strbuf errors; /* the first few error messages */
};

/* The records of devices */

static const struct device_word {
    const char *word;      /* starts a header */
    const char *id_prefix; /* stands before the GUID in an id */
    enum device_type type;
} device_words[] = {
    { "Switch", "S-", DEVICE_SWITCH },
    { "Ca", "H-", DEVICE_ADAPTER },
    { "Hca", "H-", DEVICE_ADAPTER },
    { "Rt", "R-", DEVICE_ROUTER },
};

/* If line is a header, set *type and return the quote that opens its id; otherwise NULL. The log
 * of a terminal may have lost the tabs, so no blank is needed anywhere. */
static const char *parse_header(const char *line, enum device_type *type)
{
    for (int i = 0; i < ARRAY_LEN(device_words); i++) {
        const char *at = text_after(line, device_words[i].word);

        if (!at)
            continue;
        at = text_skip_blanks(at);
        if (text_scan_number(&at) < 0) /* the number of ports */
            return NULL;
        at = text_skip_blanks(at);
        *type = device_words[i].type;
        return *at == '"' ? at : NULL;
    }
    return NULL;
}

static bool starts_like_header(const char *line)
{
    for (int i = 0; i < ARRAY_LEN(device_words); i++) {
        const char *at = text_after(line, device_words[i].word);

        if (at && (*at == '\t' || text_is_digit(*at)))
            return true;
    }
    return false;
}

/* Whether the line starts with a number in brackets. */
static bool is_cable_line(const char *line)
{
    const char *number = text_after(line, "[");

    return number && text_is_digit(*number) && number[strspn(number, DIGITS)] == ']';
}

/* An id is a type and a GUID, as in S-b8599f0300000020. In a file for ibsim, an id may be any
 * name. */
static int device_of_id(struct fabric *fabric, const char *id, const char *end)
{
    for (int i = 0; i < ARRAY_LEN(device_words); i++) {
        const char *guid = text_after(id, device_words[i].id_prefix);

        if (guid && end - guid == GUID_DIGITS && strspn(guid, HEX_DIGITS) == GUID_DIGITS)
            return fabric_device_by_guid(fabric, device_words[i].type, strtoull(guid, NULL, 16));
    }
    return fabric_device_by_name(fabric, id, (size_t)(end - id));
}

/* Step over the quoted id at *at, and return its device. Returns -1 if the quote is not closed. */
static int scan_id(struct fabric *fabric, const char **at)
{
    const char *id = *at + 1;
    const char *end = strchr(id, '"');

    if (!end)
        return -1;
    *at = end + 1;
    return device_of_id(fabric, id, end);
}

/* The description in the comment that ends a line, with its length in *len. A description may hold
 * quotes and "#", so it runs from the comment's first quote to the last. */
static const char *find_description(const char *rest, size_t *len)
{
    const char *comment = strchrnul(rest, '#');
    const char *first_quote = strchr(comment, '"');
    const char *last_quote = strrchr(comment, '"');

    *len = 0;
    if (!first_quote || first_quote == last_quote)
        return "";
    *len = (size_t)(last_quote - first_quote - 1);
    return first_quote + 1;
}

static int read_header(struct dump *dump, enum device_type type, const char *at)
{
    struct fabric *fabric = dump->fabric;
    struct device *device;
    const char *description;
    size_t len;

    dump->device = scan_id(fabric, &at);
    if (dump->device < 0)
        return -1;
    device = &fabric->devices.v[dump->device];
    device->type = type;
    if (dump->next_is_aggregation_node)
        device->is_aggregation_node = true;
    dump->next_is_aggregation_node = false;
    description = find_description(at, &len);
    fabric_describe_device(fabric, dump->device, description, len);
    return 1;
}

/* The number in the brackets that start text. */
static int parse_port_number(const char *text)
{
    text = text_skip_blanks(text);
    if (*text != '[')
        return 0;
    text++;
    return fabric_port_number(text_scan_number(&text));
}

/* The comment ends in words such as "lid 9 4xHDR", to which an option may have added more. */
static struct link_rate find_rate(const char *rest)
{
    const char *comment = strchrnul(rest, '#');
    const char *words = text_or(strrchr(comment, '"'), comment);

    for (words = strpbrk(words, " \t"); words; words = strpbrk(words, " \t")) {
        size_t width_len;

        words++;
        width_len = strspn(words, DIGITS "?");
        if (*words == '?' || (width_len > 0 && words[width_len] == 'x'))
            return link_rate_parse(words);
    }
    return (struct link_rate){ 0 };
}

static int read_cable_line(struct dump *dump, const char *line)
{
    struct fabric *fabric = dump->fabric;
    struct fabric_port near = { dump->device, parse_port_number(line) };
    struct fabric_port far;
    const char *at = line + strcspn(line, "\"#");
    const char *description;
    size_t len;

    if (near.device < 0 || *at != '"')
        return -1;
    far.device = scan_id(fabric, &at);
    if (far.device < 0)
        return -1;
    far.number = parse_port_number(at);
    description = find_description(at, &len);
    fabric_describe_far_end(fabric, far.device, description, len);
    fabric_add_cable(fabric, (struct fabric_cable){ { near, far }, find_rate(at) });
    return 1;
}

/* Returns 1 if the line is a header or a cable, 0 for any other line, and -1 if the line is
 * malformed. */
static int read_record_line(struct dump *dump, const char *line)
{
    enum device_type type;
    const char *quoted_id, *device_id;

    if (is_cable_line(line))
        return read_cable_line(dump, line);
    quoted_id = parse_header(line, &type);
    if (quoted_id)
        return read_header(dump, type, quoted_id);
    /* If a broken header were skipped, its ports would go to the previous device. */
    if (starts_like_header(line))
        return -1;
    device_id = text_after(line, "devid=");
    if (device_id)
        dump->next_is_aggregation_node = strtoul(device_id, NULL, 16) == AGGREGATION_NODE_DEVICE_ID;
    return 0;
}

/* The port list */

struct port {
    enum device_type type;
    int number;
    uint64_t guid;
};

/* The text between the first and the last apostrophe of a line: one description, or two. */
struct quoted {
    const char *start, *end;
};

/* Set *type by the "SW", "CA" or "RT" that starts text, and return the text behind that word.
 * Returns NULL for any other word. */
static const char *parse_type(const char *text, enum device_type *type)
{
    if (text_after(text, "SW"))
        *type = DEVICE_SWITCH;
    else if (text_after(text, "CA"))
        *type = DEVICE_ADAPTER;
    else if (text_after(text, "RT"))
        *type = DEVICE_ROUTER;
    else
        return NULL;
    return text_is_blank(text[2]) ? text + 2 : NULL;
}

static int64_t scan_next_number(const char **at)
{
    *at = text_skip_blanks(*at);
    return text_scan_number(at);
}

/* If text starts with a port, as "TYPE LID NUMBER GUID", return what follows; otherwise NULL. */
static const char *parse_port(const char *text, struct port *port)
{
    const char *at = parse_type(text, &port->type);
    int64_t lid, number;
    char *end;

    if (!at)
        return NULL;
    lid = scan_next_number(&at);
    number = scan_next_number(&at);
    at = text_skip_blanks(at);
    if (lid < 0 || number < 0 || !text_after(at, "0x"))
        return NULL;
    port->number = fabric_port_number(number);
    port->guid = strtoull(at, &end, 16);
    return end;
}

/* The first BETWEEN_DESCRIPTIONS from start that lies wholly before end, or NULL. */
static const char *next_separator(const char *start, const char *end)
{
    return memmem(start, (size_t)(end - start), BETWEEN_DESCRIPTIONS, strlen(BETWEEN_DESCRIPTIONS));
}

/* The separator between the descriptions of the port's device and of the far device, or NULL. Of
 * several separators, the others are taken to be part of an adapter's description, not of a
 * switch's. */
static const char *find_separator(struct quoted quoted, const struct port *port)
{
    const char *separator = next_separator(quoted.start, quoted.end);

    if (!separator || port->type == DEVICE_SWITCH)
        return separator;
    for (;;) {
        const char *later = next_separator(separator + 1, quoted.end);

        if (!later)
            return separator;
        separator = later;
    }
}

static int read_port_without_cable(struct fabric *fabric, const struct port *port,
                                   struct quoted quoted)
{
    int device = fabric_device_by_guid(fabric, port->type, port->guid);

    fabric_describe_device(fabric, device, quoted.start, (size_t)(quoted.end - quoted.start));
    return 1;
}

static int read_port_with_cable(struct fabric *fabric, const struct port *port,
                                struct link_rate rate, const char *far_text, struct quoted quoted)
{
    const char *separator = find_separator(quoted, port);
    const char *far_description;
    struct port far_port;
    int near, far;

    if (!separator || !parse_port(far_text, &far_port))
        return -1;
    far_description = separator + strlen(BETWEEN_DESCRIPTIONS);
    near = fabric_device_by_guid(fabric, port->type, port->guid);
    far = fabric_device_by_guid(fabric, far_port.type, far_port.guid);
    fabric_describe_device(fabric, near, quoted.start, (size_t)(separator - quoted.start));
    fabric_describe_far_end(fabric, far, far_description, (size_t)(quoted.end - far_description));
    fabric_add_cable(fabric, (struct fabric_cable){
                                 { { near, port->number }, { far, far_port.number } }, rate });
    return 1;
}

/* Returns 1 if the line is one of a port list, 0 for any other line, and -1 if the line is
 * malformed. */
static int read_port_list_line(struct fabric *fabric, const char *line)
{
    struct port port;
    const char *rest = parse_port(line, &port);
    const char *first_apostrophe, *dash;
    struct quoted quoted;

    if (!rest)
        return 0;
    first_apostrophe = strchr(rest, '\'');
    if (!first_apostrophe)
        return -1;
    quoted.start = first_apostrophe + 1;
    quoted.end = strrchr(quoted.start, '\'');
    if (!quoted.end)
        return -1;
    dash = strstr(rest, BETWEEN_PORTS);
    if (!dash || dash > first_apostrophe)
        return read_port_without_cable(fabric, &port, quoted);
    return read_port_with_cable(fabric, &port, link_rate_parse(text_skip_blanks(rest)),
                                text_skip_blanks(dash + strlen(BETWEEN_PORTS)), quoted);
}

/* Messages, and the dump as a whole */

/* "ibnetdiscover -s" prints a progress line for each device that the scan reaches. */
static bool is_progress_line(const char *line)
{
    return text_after(line, "DR path slid") != NULL;
}

/* Whether the line is marked as a message of ibnetdiscover or of one of its libraries. */
static bool is_ibnetdiscover_message(const char *line)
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
    enum device_type type;
    struct port port;

    if (parse_header(line, &type) || text_after(line, "vendid=0x") || parse_port(line, &port))
        return true;
    return is_progress_line(line) || is_ibnetdiscover_message(line);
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

    if (!is_error && !is_ibnetdiscover_message(line))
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
    int rc = read_record_line(dump, line);

    if (rc == 0)
        rc = read_port_list_line(dump->fabric, line);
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
    struct dump dump = { .fabric = fabric, .device = -1 };
    int rc = read_lines(&dump, in, err);

    if (rc == 0 && !dump.has_devices)
        rc = refuse_without_devices(&dump, input_name(in), err);
    strbuf_release(&dump.errors);
    return rc;
}
