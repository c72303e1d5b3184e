/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The forms of ibnetdiscover's output, and the files that ibsim takes. */
#include "read/fabric/fabric.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    AGGREGATION_DEVICE_ID = 0xcf09,
    MAX_DEVICES = 16 * MAX_NODES
};

struct reader {
    struct fabric *fabric;
    int device;      /* whose record is being read, or -1 */
    bool aggregates; /* said of the next record */
    struct strbuf id;
};

void fabric_release(struct fabric *fabric)
{
    free(fabric->devices.v);
    free(fabric->cables.v);
    strtab_release(&fabric->ids);
    strtab_release(&fabric->strings);
}

/* If line starts a record, as in 'Switch 36 "S-..."', the quote before its id. */
static const char *record_start(const char *line, enum device_type *type)
{
    static const struct {
        const char *word;
        enum device_type type;
    } words[] = { { "Switch", DEVICE_SWITCH },
                  { "Ca", DEVICE_ADAPTER },
                  { "Hca", DEVICE_ADAPTER },
                  { "Rt", DEVICE_ROUTER } };

    for (int i = 0; i < ARRAY_LEN(words); i++) {
        const char *at = text_after(line, words[i].word);

        if (!at || !text_is_blank(*at))
            continue;
        at = text_skip_blanks(at);
        *type = words[i].type;
        if (text_scan_number(&at) >= 0 && *(at = text_skip_blanks(at)) == '"')
            return at;
    }
    return NULL;
}

/* Read "SW 142 36 0x0008f10500108c9e", one end of a cable in the -p form, and step over it. */
static bool scan_port(const char **at, enum device_type *type, uint64_t *guid)
{
    const char *text = *at;
    char *end;

    if (text_after(text, "SW ") || text_after(text, "SW\t"))
        *type = DEVICE_SWITCH;
    else if ((text_after(text, "CA") || text_after(text, "RT")) && text_is_blank(text[2]))
        *type = *text == 'C' ? DEVICE_ADAPTER : DEVICE_ROUTER;
    else
        return false;
    text += 2;
    for (int i = 0; i < 2; i++) {
        text = text_skip_blanks(text);
        if (text_scan_number(&text) < 0)
            return false;
    }
    if (!text_after(text = text_skip_blanks(text), "0x"))
        return false;
    *guid = strtoull(text, &end, 16);
    *at = end;
    return true;
}

bool fabric_text_recognizes(const char *line)
{
    enum device_type type;
    uint64_t guid;

    return record_start(line, &type) || scan_port(&line, &type, &guid) ||
           text_after(line, "vendid=0x") || text_after(line, "DR path slid");
}

static const char *keep(struct reader *reader, const char *start, const char *end)
{
    start = text_skip_blanks(start);
    while (end > start && text_is_blank(end[-1]))
        end--;
    strbuf_truncate(&reader->id, 0);
    strbuf_add(&reader->id, start, end > start ? (size_t)(end - start) : 0);
    return strtab_intern(&reader->fabric->strings, reader->id.data);
}

/* The device with the id in reader->id, which is added if it is new. */
static int find_device(struct reader *reader, struct device device)
{
    struct fabric *fabric = reader->fabric;
    int index = strtab_add(&fabric->ids, reader->id.data);

    if (index == fabric->devices.n)
        vec_push(&fabric->devices, device);
    return index;
}

static int device_by_guid(struct reader *reader, enum device_type type, uint64_t guid)
{
    strbuf_truncate(&reader->id, 0);
    strbuf_putc(&reader->id, "SHR"[type]);
    strbuf_putc(&reader->id, '"'); /* which no other id can hold */
    strbuf_number(&reader->id, guid, 0);
    return find_device(reader, (struct device){ .type = type, .guid = guid, .description = "" });
}

/* Read the quoted id at *at and step over it. Returns its device, or -1 if it is not closed. */
static int device_by_id(struct reader *reader, const char **at)
{
    static const char types[] = "SHR";
    const char *id = *at + 1, *end = strchr(id, '"'), *name;

    if (!end)
        return -1;
    *at = end + 1;
    if (end - id == 18 && strchr(types, *id) && id[1] == '-' &&
        strspn(id + 2, "0123456789abcdefABCDEF") == 16)
        return device_by_guid(reader, (enum device_type)(strchr(types, *id) - types),
                              strtoull(id + 2, NULL, 16));
    name = keep(reader, id, end);
    return find_device(reader, (struct device){ .type = DEVICE_ADAPTER, .description = name });
}

/* A device's own record knows best. An empty description is one that got lost. */
static void describe(struct reader *reader, int index, const char *start, const char *end, bool own)
{
    struct device *device = &reader->fabric->devices.v[index];
    const char *description = start && end > start ? keep(reader, start, end) : "";

    if (*description && (own || !device->recorded))
        device->description = description;
    device->recorded = device->recorded || own;
}

/* A description may hold quotes and "#", so it runs from the first quote to the last. */
static void describe_by_comment(struct reader *reader, int index, const char *rest, bool own)
{
    const char *open = strchr(strchrnul(rest, '#'), '"');

    describe(reader, index, open ? open + 1 : NULL, open ? strrchr(open, '"') : NULL, own);
}

static bool read_header(struct reader *reader, const char *quote, enum device_type type)
{
    reader->device = device_by_id(reader, &quote);
    if (reader->device < 0)
        return false;
    reader->fabric->devices.v[reader->device].type = type;
    reader->fabric->devices.v[reader->device].aggregates |= reader->aggregates;
    reader->aggregates = false;
    describe_by_comment(reader, reader->device, quote, true);
    return true;
}

static bool read_cable(struct reader *reader, const char *line)
{
    const char *quote = line + strcspn(line, "\"#");
    int peer = *quote == '"' && reader->device >= 0 ? device_by_id(reader, &quote) : -1;

    if (peer < 0)
        return false;
    describe_by_comment(reader, peer, quote, false);
    vec_push(&reader->fabric->cables, (struct cable){ reader->device, peer });
    return true;
}

/* The rest of a line of the -p form: "4x QDR - PEER ( 'own' - 'peer' )", or "4x SDR 'own'". */
static bool read_port(struct reader *reader, const char *rest, enum device_type type, uint64_t guid)
{
    const char *open = strchr(rest, '\''), *close = strrchr(rest, '\''),
               *dash = strstr(rest, " - ");
    const char *middle;
    int own = device_by_guid(reader, type, guid), peer;
    bool own_is_switch = type == DEVICE_SWITCH;

    if (open == close)
        return false;
    if (!dash || dash > open) {
        describe(reader, own, open + 1, close, true);
        return true;
    }
    rest = text_skip_blanks(dash + 3);
    middle = strstr(open + 1, "' - '");
    if (!middle || middle + 5 > close || !scan_port(&rest, &type, &guid))
        return false;
    /* If the separator repeats, it is the adapter that has it in its description. */
    for (const char *next;
         !own_is_switch && (next = strstr(middle + 1, "' - '")) && next + 5 <= close;)
        middle = next;
    peer = device_by_guid(reader, type, guid);
    describe(reader, own, open + 1, middle, true);
    describe(reader, peer, middle + 5, close, false);
    vec_push(&reader->fabric->cables, (struct cable){ own, peer });
    return true;
}

static bool is_complaint(const char *line)
{
    if (*line == '#' || text_after(line, "DR path slid"))
        return false;
    return strstr(line, "failed") || strstr(line, "bad status") || strstr(line, "ibpanic") ||
           strstr(line, "timed out");
}

/* libibnetdisc starts a complaint with its place in the source, which tells a user nothing. */
static const char *without_source_line(const char *line)
{
    const char *place = strstr(line, ".c:"), *rest = place ? strstr(place, "; ") : NULL;

    return rest ? rest + 2 : line;
}

/* Returns false for a line that starts like one of a dump and does not go on so. */
static bool read_line(struct reader *reader, const char *line)
{
    struct fabric *fabric = reader->fabric;
    enum device_type type;
    uint64_t guid;
    const char *rest = record_start(line, &type);

    if (rest)
        return read_header(reader, rest, type);
    if (line[0] == '[' && text_is_digit(line[1]) && line[1 + strspn(line + 1, "0123456789")] == ']')
        return read_cable(reader, line);
    if (scan_port(&line, &type, &guid))
        return read_port(reader, line, type, guid);
    if ((rest = text_after(line, "devid=")))
        reader->aggregates = strtoul(rest, NULL, 16) == AGGREGATION_DEVICE_ID;
    else if (!fabric->complaint && is_complaint(line))
        fabric->complaint = strtab_intern(&fabric->strings, without_source_line(line));
    /* These would put the cables that follow on the wrong device. */
    return !text_after(line, "Switch\t") && !text_after(line, "Ca\t") && !text_after(line, "Rt\t");
}

int fabric_text_read(struct fabric *fabric, struct input *in, struct error *err)
{
    struct reader reader = { .fabric = fabric, .device = -1 };
    char *line;
    int rc;

    while ((rc = input_line(in, &line, err)) > 0) {
        if (!read_line(&reader, text_skip_blanks(line)))
            error_format(err, "a truncated or malformed line of ibnetdiscover's");
        else if (fabric->devices.n > MAX_DEVICES)
            error_format(err, "over the limit of %d devices in a fabric", MAX_DEVICES);
        else
            continue;
        rc = input_fail(in, err);
        break;
    }
    if (rc == 0 && fabric->devices.n == 0)
        rc = error_set(err, "%s: no devices and cables; \"ibnetdiscover -l\" does not list cables",
                       input_name(in));
    strbuf_release(&reader.id);
    return rc;
}
