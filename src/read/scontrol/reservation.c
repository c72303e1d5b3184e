/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/reservation.h"

#include <stdlib.h>

#include "read/scontrol/times.h"
#include "util/hostlist.h"
#include "util/text.h"

/* Each has a line "NodeName=n1 CoreIDs=0-3". */
static void list_partial_nodes(struct keyvalues record, struct strbuf *list)
{
    struct names names = { 0 };

    for (int i = 0; i < record.n; i++) {
        if (text_equal(record.v[i].key, "NodeName"))
            vec_push(&names, record.v[i].value);
    }
    hostlist_format(list, &names);
    free(names.v);
}

/* scontrol prints StartTime behind the name, which can hold anything. Returns the words behind the
 * name. */
static struct keyvalues read_name(struct pool *pool, struct keyvalues record,
                                  struct reservation *reservation)
{
    const char *name = record.v[0].value_start;
    int start = keyvalues_find(record, "Duration") - 2;

    reservation->name = keyvalues_text(record, "ReservationName");
    if (start < 1 || !text_equal(record.v[start].key, "StartTime"))
        return record;
    if (!keyvalues_have(keyvalues_from(record, start), "NodeCnt")) /* it is made by hand */
        return record;
    reservation->name = pool_text_n(pool, name, (size_t)(record.v[start].key_start - name));
    return keyvalues_from(record, start);
}

/* The key that shows a record of scontrol's to be cut short, or NULL. */
static const char *missing_key(struct keyvalues record)
{
    if (!keyvalues_have(record, "Duration"))
        return NULL;
    if (!keyvalues_have(record, "Nodes"))
        return "Nodes";
    if (keyvalues_have(record, "NodeCnt") && !keyvalues_have(record, "Accounts"))
        return "Accounts";
    return NULL;
}

int scontrol_read_reservation(struct builder *builder, struct keyvalues record, struct error *err)
{
    struct pool *pool = builder_pool(builder);
    struct strbuf partial_nodes = { 0 };
    struct reservation reservation;
    int rc;

    record_init(KIND_RESERVATION, &reservation);
    record = read_name(pool, record, &reservation);
    record = keyvalues_before(record, keyvalues_find_any(record, "Comment"));
    if (missing_key(record)) {
        error_format(err, "reservation \"%.80s\" has no %s; its record is truncated",
                     text_or(reservation.name, ""), missing_key(record));
        return builder_add_unreadable(builder, KIND_RESERVATION, reservation.name, err);
    }
    list_partial_nodes(record, &partial_nodes);
    reservation.state = keyvalues_text(record, "State");
    reservation.start_time = scontrol_read_time(builder, record, "StartTime");
    reservation.end_time = scontrol_read_time(builder, record, "EndTime");
    reservation.nodelist = keyvalues_text(record, "Nodes");
    reservation.partial_nodes = partial_nodes.data;
    reservation.flags = keyvalues_text(record, "Flags");
    reservation.partition = keyvalues_name(record, "PartitionName", "Flags", pool);
    reservation.licenses = keyvalues_text(record, "Licenses");
    reservation.users = keyvalues_name(record, "Users", "Groups", pool);
    reservation.groups = keyvalues_name(record, "Groups", "Accounts", pool);
    reservation.accounts = keyvalues_name(record, "Accounts", "Licenses", pool);
    rc = builder_add(builder, KIND_RESERVATION, &reservation, err);
    strbuf_release(&partial_nodes);
    return rc;
}

int scontrol_read_license(struct builder *builder, struct keyvalues record, struct error *err)
{
    struct license license;

    record_init(KIND_LICENSE, &license);
    license.name = keyvalues_text(record, "LicenseName");
    if (keyvalues_have(record, "Mode")) /* a layer of a hierarchical resource */
        return builder_add(builder, KIND_LICENSE, &license, err);
    license.total = keyvalues_number(record, "Total");
    license.used = keyvalues_number(record, "Used");
    license.reserved = keyvalues_number(record, "Reserved");
    if (license.total < 0) {
        error_format(err, "license \"%.80s\" has no Total; its record is truncated",
                     text_or(license.name, ""));
        return builder_add_unreadable(builder, KIND_LICENSE, license.name, err);
    }
    return builder_add(builder, KIND_LICENSE, &license, err);
}
