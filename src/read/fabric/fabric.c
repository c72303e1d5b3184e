/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/fabric.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"

void fabric_release(struct fabric *fabric)
{
    for (int i = 0; i < fabric->devices.n; i++)
        free(fabric->devices.v[i].cable_at_port.v);
    free(fabric->devices.v);
    free(fabric->cables.v);
    strtab_release(&fabric->device_keys);
    strtab_release(&fabric->strings);
    strbuf_release(&fabric->scratch);
    *fabric = (struct fabric){ 0 };
}

const char *fabric_keep_text(struct fabric *fabric, const char *text)
{
    return strtab_intern(&fabric->strings, text);
}

/* As fabric_keep_text(), for len bytes less the blanks around them. */
static const char *keep_trimmed(struct fabric *fabric, const char *text, size_t len)
{
    strbuf_truncate(&fabric->scratch, 0);
    strbuf_add(&fabric->scratch, text, text_trimmed_len(text, len));
    return fabric_keep_text(fabric, text_skip_blanks(fabric->scratch.data));
}

static int find_or_add(struct fabric *fabric, const char *key, struct device device)
{
    int index = strtab_add(&fabric->device_keys, key);

    if (index == fabric->devices.n)
        vec_push(&fabric->devices, device);
    return index;
}

int fabric_device_by_guid(struct fabric *fabric, enum device_type type, uint64_t guid)
{
    struct device device = { .type = type, .guid = guid, .description = "" };
    struct strbuf *key = &fabric->scratch;

    strbuf_truncate(key, 0);
    strbuf_number(key, type, 0);
    strbuf_putc(key, '"'); /* so that no name can equal the key */
    strbuf_number(key, guid, 0);
    return find_or_add(fabric, key->data, device);
}

int fabric_device_by_name(struct fabric *fabric, const char *name, size_t len)
{
    const char *key = keep_trimmed(fabric, name, len);
    struct device device = { .type = DEVICE_ADAPTER, .description = key };

    return find_or_add(fabric, key, device);
}

static void set_description(struct fabric *fabric, int index, const char *description, size_t len)
{
    struct device *device = &fabric->devices.v[index];
    const char *trimmed;

    /* A dump repeats the description with every cable. */
    if (strlen(device->description) == len && memcmp(device->description, description, len) == 0)
        return;
    trimmed = keep_trimmed(fabric, description, len);
    if (*trimmed)
        device->description = trimmed;
}

void fabric_describe_device(struct fabric *fabric, int index, const char *description, size_t len)
{
    set_description(fabric, index, description, len);
    fabric->devices.v[index].has_record = true;
}

void fabric_describe_far_end(struct fabric *fabric, int index, const char *description, size_t len)
{
    if (len > 0 && !fabric->devices.v[index].has_record)
        set_description(fabric, index, description, len);
}

static struct fabric_cable reversed(struct fabric_cable cable)
{
    return (struct fabric_cable){ { cable.ends[1], cable.ends[0] }, cable.rate };
}

static bool comes_first(struct fabric_port a, struct fabric_port b)
{
    return a.device != b.device ? a.device < b.device : a.number < b.number;
}

/* The slot for the index of the cable whose first end is this port. The slot holds -1 if there is
 * no such cable. */
static int *cable_at(struct fabric *fabric, struct fabric_port port)
{
    struct ints *cables = &fabric->devices.v[port.device].cable_at_port;

    while (cables->n <= port.number)
        vec_push(cables, -1);
    return &cables->v[port.number];
}

void fabric_add_cable(struct fabric *fabric, struct fabric_cable cable)
{
    int *earlier;

    if (comes_first(cable.ends[1], cable.ends[0]))
        cable = reversed(cable);
    earlier = cable_at(fabric, cable.ends[0]);
    if (*earlier >= 0) {
        struct fabric_cable *known = &fabric->cables.v[*earlier];

        if (known->ends[1].device == cable.ends[1].device &&
            known->ends[1].number == cable.ends[1].number) {
            known->rate = link_rate_merge(known->rate, cable.rate);
            return;
        }
    }
    *earlier = fabric->cables.n;
    vec_push(&fabric->cables, cable);
}

struct fabric_cable fabric_cable_from_switch(const struct fabric *fabric, int index)
{
    struct fabric_cable cable = fabric->cables.v[index];

    return fabric->devices.v[cable.ends[0].device].type == DEVICE_SWITCH ? cable : reversed(cable);
}

int fabric_port_number(int64_t number)
{
    return number > 0 && number <= MAX_PORT_NUMBER ? (int)number : 0;
}

bool fabric_is_incomplete(const struct fabric *fabric, struct error *why)
{
    int without_record = 0;

    if (fabric->scan_error) {
        error_format(why, "%.200s", fabric->scan_error);
        return true;
    }
    for (int i = 0; i < fabric->devices.n; i++) {
        if (!fabric->devices.v[i].has_record)
            without_record++;
    }
    if (without_record == 0)
        return false;
    error_format(why, "cables lead to %d device%s without a record", without_record,
                 text_plural(without_record));
    return true;
}
