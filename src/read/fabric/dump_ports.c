/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/dump_ports.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"

#define BETWEEN_PORTS " - "
#define BETWEEN_DESCRIPTIONS "' - '"

struct port {
    enum device_type type;
    int number;
    uint64_t guid;
};

/* The text between the first and the last apostrophe of a line: one description, or two. */
struct quoted {
    const char *start, *end;
};

/* Set *type by the word that starts text, and return what follows it; NULL for any other word. */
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

bool dump_ports_recognizes(const char *line)
{
    struct port port;

    return parse_port(line, &port) != NULL;
}

/* The first BETWEEN_DESCRIPTIONS from start that lies wholly before end, or NULL. */
static const char *next_separator(const char *start, const char *end)
{
    return memmem(start, (size_t)(end - start), BETWEEN_DESCRIPTIONS, strlen(BETWEEN_DESCRIPTIONS));
}

/* Where the port's own description ends and its peer's follows, or NULL. If there are several
 * separators, the others are taken to be part of an adapter's description, not of a switch's. */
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

static int read_cable(struct fabric *fabric, const struct port *port, struct link_rate rate,
                      const char *peer_text, struct quoted quoted)
{
    const char *separator = find_separator(quoted, port);
    const char *of_peer;
    struct port peer;
    int near, far;

    if (!separator || !parse_port(peer_text, &peer))
        return -1;
    of_peer = separator + strlen(BETWEEN_DESCRIPTIONS);
    near = fabric_device_by_guid(fabric, port->type, port->guid);
    far = fabric_device_by_guid(fabric, peer.type, peer.guid);
    fabric_describe_device(fabric, near, quoted.start, (size_t)(separator - quoted.start));
    fabric_describe_peer(fabric, far, of_peer, (size_t)(quoted.end - of_peer));
    fabric_add_cable(
        fabric, (struct fabric_cable){ { { near, port->number }, { far, peer.number } }, rate });
    return 1;
}

int dump_ports_read_line(struct fabric *fabric, const char *line)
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
    return read_cable(fabric, &port, link_rate_parse(text_skip_blanks(rest)),
                      text_skip_blanks(dash + strlen(BETWEEN_PORTS)), quoted);
}
