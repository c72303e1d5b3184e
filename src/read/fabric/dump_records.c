/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/dump_records.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

enum {
    AGGREGATION_NODE_DEVICE_ID = 0xcf09,
    GUID_DIGITS = 16
};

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

/* Whether it starts with a number in brackets. */
static bool is_port_line(const char *line)
{
    const char *number = text_after(line, "[");

    return number && text_is_digit(*number) && number[strspn(number, DIGITS)] == ']';
}

bool dump_records_recognizes(const char *line)
{
    enum device_type type;

    return parse_header(line, &type) || text_after(line, "vendid=0x");
}

struct dump_records dump_records_begin(struct fabric *fabric)
{
    return (struct dump_records){ .fabric = fabric, .device = -1 };
}

/* An id is a type and a GUID, as in S-b8599f0300000020. In a file for ibsim it may be any name. */
static int device_of_id(struct fabric *fabric, const char *id, const char *end)
{
    for (int i = 0; i < ARRAY_LEN(device_words); i++) {
        const char *guid = text_after(id, device_words[i].id_prefix);

        if (guid && end - guid == GUID_DIGITS && strspn(guid, HEX_DIGITS) == GUID_DIGITS)
            return fabric_device_by_guid(fabric, device_words[i].type, strtoull(guid, NULL, 16));
    }
    return fabric_device_by_name(fabric, id, (size_t)(end - id));
}

/* Read the quoted id at *at and step over it. Returns its device, or -1 if it is not closed. */
static int scan_id(struct fabric *fabric, const char **at)
{
    const char *id = *at + 1;
    const char *end = strchr(id, '"');

    if (!end)
        return -1;
    *at = end + 1;
    return device_of_id(fabric, id, end);
}

/* The description in the comment that ends a line, with its length in *len. It may itself hold
 * quotes and "#", so it runs from the comment's first quote to its last. */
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

static int read_header(struct dump_records *records, enum device_type type, const char *at)
{
    struct fabric *fabric = records->fabric;
    struct device *device;
    const char *description;
    size_t len;

    records->device = scan_id(fabric, &at);
    if (records->device < 0)
        return -1;
    device = &fabric->devices.v[records->device];
    device->type = type;
    if (records->next_is_aggregation_node)
        device->is_aggregation_node = true;
    records->next_is_aggregation_node = false;
    description = find_description(at, &len);
    fabric_describe_device(fabric, records->device, description, len);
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

static int read_port_line(struct dump_records *records, const char *line)
{
    struct fabric *fabric = records->fabric;
    struct fabric_port near = { records->device, parse_port_number(line) };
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
    fabric_describe_peer(fabric, far.device, description, len);
    fabric_add_cable(fabric, (struct fabric_cable){ { near, far }, find_rate(at) });
    return 1;
}

int dump_records_read_line(struct dump_records *records, const char *line)
{
    enum device_type type;
    const char *quoted_id, *device_id;

    if (is_port_line(line))
        return read_port_line(records, line);
    quoted_id = parse_header(line, &type);
    if (quoted_id)
        return read_header(records, type, quoted_id);
    /* Passing over a broken header would give its ports to the device before it. */
    if (starts_like_header(line))
        return -1;
    device_id = text_after(line, "devid=");
    if (device_id)
        records->next_is_aggregation_node =
            strtoul(device_id, NULL, 16) == AGGREGATION_NODE_DEVICE_ID;
    return 0;
}
