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

int scontrol_read_reservation(struct builder *builder, struct keyvalues record, struct error *err)
{
    struct strbuf partial_nodes = { 0 };
    struct reservation reservation;
    int rc;

    record = keyvalues_before(record, keyvalues_find_any(record, "Comment"));
    record_init(KIND_RESERVATION, &reservation);
    reservation.name = keyvalues_text(record, "ReservationName");
    if (keyvalues_have(record, "Duration") && !keyvalues_have(record, "Nodes")) {
        error_format(err, "reservation \"%.80s\" has no Nodes; its record is truncated",
                     text_or(reservation.name, ""));
        return builder_add_unreadable(builder, KIND_RESERVATION, reservation.name, err);
    }
    list_partial_nodes(record, &partial_nodes);
    reservation.state = keyvalues_text(record, "State");
    reservation.start_time = scontrol_read_time(builder, record, "StartTime");
    reservation.end_time = scontrol_read_time(builder, record, "EndTime");
    reservation.nodelist = keyvalues_text(record, "Nodes");
    reservation.partial_nodes = partial_nodes.data;
    reservation.flags = keyvalues_text(record, "Flags");
    reservation.partition = keyvalues_text(record, "PartitionName");
    reservation.licenses = keyvalues_text(record, "Licenses");
    reservation.users = keyvalues_text(record, "Users");
    reservation.groups = keyvalues_text(record, "Groups");
    reservation.accounts = keyvalues_text(record, "Accounts");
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
