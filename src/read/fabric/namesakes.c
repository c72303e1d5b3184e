/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Hosts that boot from one image often keep its name, such as "ubuntu", in their descriptions. */
#include "read/fabric/namesakes.h"

#include <stdlib.h>

/* Each port of an adapter that has been seen, and the switch that it was cabled to. */
struct sightings {
    struct strtab ports; /* as the adapter's label and the port's number */
    struct ints switches;
    struct strbuf key;
    struct strtab repeated; /* labels */
};

static void note_port(struct sightings *seen, const char *label, int port, int sw)
{
    int number;

    strbuf_truncate(&seen->key, 0);
    strbuf_number(&seen->key, (uint64_t)port, 0);
    strbuf_putc(&seen->key, ' ');
    strbuf_puts(&seen->key, label);
    number = strtab_add(&seen->ports, seen->key.data);
    if (number == seen->switches.n)
        vec_push(&seen->switches, sw);
    else if (seen->switches.v[number] != sw)
        strtab_add(&seen->repeated, label);
}

void namesakes_warn(const struct fabric *fabric, const struct fabric_hosts *hosts,
                    struct notes *warnings)
{
    struct sightings seen = { 0 };

    for (int i = 0; i < fabric->cables.n; i++) {
        struct fabric_cable cable = fabric_cable_from_switch(fabric, i);
        struct fabric_port near = cable.ends[0], far = cable.ends[1];

        if (fabric->devices.v[near.device].type != DEVICE_SWITCH)
            continue;
        if (hosts->adapters[far.device].host >= 0 && far.number > 0)
            note_port(&seen, device_label(&fabric->devices.v[far.device]), far.number, near.device);
    }
    notes_add_whole_names(warnings, &seen.repeated.strings, "description",
                          "shared by adapters on different leaves, which are merged into one host");
    strtab_release(&seen.ports);
    free(seen.switches.v);
    strbuf_release(&seen.key);
    strtab_release(&seen.repeated);
}
