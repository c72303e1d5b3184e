/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/dump_print.h"

#if WITH_IB

#include <infiniband/ibnetdisc.h>
#include <inttypes.h>

#include "read/fabric/port_info.h"

/* How a dump spells a type of node. */
struct spelling {
    const char *word;
    char id_letter;
};

static struct spelling spelling_of(const ibnd_node_t *node)
{
    if (node->type == IB_NODE_SWITCH)
        return (struct spelling){ "Switch", 'S' };
    if (node->type == IB_NODE_ROUTER)
        return (struct spelling){ "Rt", 'R' };
    return (struct spelling){ "Ca", 'H' };
}

static void print_id(FILE *out, const ibnd_node_t *node)
{
    fprintf(out, "\"%c-%016" PRIx64 "\"", spelling_of(node).id_letter, node->guid);
}

static void print_description(FILE *out, const ibnd_node_t *node)
{
    for (int i = 0; i < IB_SMP_DATA_SIZE && node->nodedesc[i]; i++) {
        char c = node->nodedesc[i];
        bool is_printable = c >= ' ' && c <= '~';

        putc(is_printable ? c : ' ', out);
    }
}

static void print_header(FILE *out, ibnd_node_t *node)
{
    fprintf(out, "devid=0x%x\n", mad_get_field(node->info, 0, IB_NODE_DEVID_F));
    fprintf(out, "%s %d ", spelling_of(node).word, node->numports);
    print_id(out, node);
    fputs(" # \"", out);
    print_description(out, node);
    fputs("\"\n", out);
}

static void print_cable(FILE *out, ibnd_port_t *port)
{
    struct strbuf rate = { 0 };

    link_rate_format(&rate, port_info_rate(port));
    fprintf(out, "[%d] ", port->portnum);
    print_id(out, port->remoteport->node);
    fprintf(out, "[%d] # %s\n", port->remoteport->portnum, rate.data);
    strbuf_release(&rate);
}

static void print_port(FILE *out, const ibnd_node_t *node, int number)
{
    ibnd_port_t *port = node->ports[number];

    if (!port)
        return;
    if (port->remoteport) {
        print_cable(out, port);
    } else if (node->type == IB_NODE_SWITCH && port_info_is_up(port)) {
        /* dump_read() knows this for an error message by the word "failed". */
        fprintf(out,
                "port %d of switch 0x%016" PRIx64 " has a link, but its peer failed to answer\n",
                number, node->guid);
    }
}

static void print_record(ibnd_node_t *node, void *out)
{
    print_header(out, node);
    for (int number = 1; number <= node->numports; number++)
        print_port(out, node, number);
}

void dump_print(FILE *out, ibnd_fabric_t *found)
{
    ibnd_iter_nodes(found, print_record, out);
}

#endif
