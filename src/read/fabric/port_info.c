/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/port_info.h"

#if WITH_IB

#include <infiniband/ibnetdisc.h>

#include "util/xalloc.h"

enum {
    PHYS_STATE_LINK_UP = 5,
    HAS_EXTENDED_SPEEDS = 0x4000,  /* in CapabilityMask */
    HAS_MASK_2 = 0x8000,           /* likewise */
    HAS_EXTENDED_SPEEDS_2 = 0x800, /* in CapabilityMask2 */
    FDR10_ACTIVE = 1,              /* in Mellanox's ExtendedPortInfo */

    /* LinkSpeedExtActive2 is bits 449 and 450. Older releases of libibmad have no name for it. */
    SPEED_2_BYTE = 56,
    SPEED_2_MASK = 0x60
};

/* By the value of the field, which has one bit set. */
static const int widths[] = { [1] = 1, [2] = 4, [4] = 8, [8] = 12, [16] = 2 };
static const int speeds[] = { [1] = SPEED_SDR, [2] = SPEED_DDR, [4] = SPEED_QDR };
static const int extended_speeds[] = {
    [1] = SPEED_FDR, [2] = SPEED_EDR, [4] = SPEED_HDR, [8] = SPEED_NDR
};

/* 0, which is unknown, for a value that the table lacks. */
#define LOOK_UP(table, value) ((value) < ARRAY_LEN(table) ? (table)[value] : 0)

static int field(ibnd_port_t *port, enum MAD_FIELDS which)
{
    return (int)mad_get_field(port->info, 0, which);
}

bool port_info_is_up(ibnd_port_t *port)
{
    return field(port, IB_PORT_PHYS_STATE_F) == PHYS_STATE_LINK_UP;
}

static bool runs_at_xdr(ibnd_port_t *port, ibnd_port_t *capabilities)
{
    if (!(field(capabilities, IB_PORT_CAPMASK_F) & HAS_MASK_2))
        return false;
    if (!(field(capabilities, IB_PORT_CAPMASK2_F) & HAS_EXTENDED_SPEEDS_2))
        return false;
    return port->info[SPEED_2_BYTE] & SPEED_2_MASK;
}

/* Each generation has a field of its own, which overrides the older ones if the device has it. */
static enum lane_speed speed_of(ibnd_port_t *port, ibnd_port_t *capabilities)
{
    int basic = field(port, IB_PORT_LINK_SPEED_ACTIVE_F);
    int extended = field(port, IB_PORT_LINK_SPEED_EXT_ACTIVE_F);
    uint32_t vendors = mad_get_field(port->ext_info, 0, IB_MLNX_EXT_PORT_LINK_SPEED_ACTIVE_F);
    enum lane_speed speed = LOOK_UP(speeds, basic);

    if (field(capabilities, IB_PORT_CAPMASK_F) & HAS_EXTENDED_SPEEDS) {
        if (runs_at_xdr(port, capabilities))
            return SPEED_XDR;
        if (extended != 0)
            return LOOK_UP(extended_speeds, extended);
    }
    return speed == SPEED_QDR && (vendors & FDR10_ACTIVE) ? SPEED_FDR10 : speed;
}

struct link_rate port_info_rate(ibnd_port_t *port)
{
    /* A switch states its capabilities once, at its port 0. */
    ibnd_port_t *capabilities = port->node->type == IB_NODE_SWITCH ? port->node->ports[0] : port;
    int width = field(port, IB_PORT_LINK_WIDTH_ACTIVE_F);
    enum lane_speed speed = capabilities ? speed_of(port, capabilities) : SPEED_UNKNOWN;

    return (struct link_rate){ .width = LOOK_UP(widths, width), .speed = speed };
}

#endif
