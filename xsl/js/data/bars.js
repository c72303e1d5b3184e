// SPDX-License-Identifier: GPL-2.0-or-later
// The days ahead, as bars on each node: running jobs until their limits, backfill's plans, and
// reservations. lml_slurm has worked out the times.

import { itemsOf, remembered } from "../util/collections.js";
import { NODE_STATUSES, nodesNamed } from "./cluster.js";
import { readEntries } from "./sheets.js";

const STATUSES_WITHOUT_ROOM = NODE_STATUSES.filter(status => !["busy", "idle"].includes(status));

/** @param {Facts} facts  Of a job or a reservation. */
export function spanOf(facts) {
    const [from = 0, until = Infinity] = itemsOf(facts.span, " ").map(Number);
    return { from, until };
}

/**
 * The bars that hold some of the node's CPUs from now on. The longest come first.
 * @param {Cluster} cluster
 * @param {ClusterNode} node
 */
function barsOfCpus(cluster, node) {
    const { used, stranded, unavailable, unknown } = node.usage.cpus;
    /** @type {Bar[]} */
    const running = [];
    for (const { numbers: [cpus], name } of readEntries(node.facts.allocations, 3)) {
        const job = cluster.jobs.get(name);
        if (job && cpus > 0 && job.facts.stage !== "suspended")
            running.push({ kind: "running", ...spanOf(job.facts), cpus, job });
    }
    const listed = running.reduce((sum, bar) => sum + bar.cpus, 0);
    // What is stranded may be free again once any job of the node has ended.
    const firstEnd = running.reduce((first, bar) => Math.min(first, bar.until), Infinity);
    const isInService = !STATUSES_WITHOUT_ROOM.includes(node.status);
    /** @type {(kind: string, cpus: number, until?: number) => Bar[]} */
    const barOf = (kind, cpus, until = Infinity) =>
        cpus > 0 ? [{ kind, from: 0, until, cpus }] : [];
    return [
        ...barOf("unavailable", isInService ? unavailable : 0),
        ...barOf("unknown", isInService ? unknown : 0),
        ...barOf("unlisted", used - listed),
        ...running.sort((a, b) => Number(a.until < b.until) - Number(a.until > b.until)),
        ...barOf("stranded", stranded, firstEnd),
    ];
}

/**
 * A node that is out of service gets a bar without an end. A node that is reserved needs no bar
 * for its status, if the page has the reservation.
 * @param {ClusterNode} node
 * @param {Bar[]} reservations
 * @returns {Bar[]}
 */
function barsOfStatus({ status }, reservations) {
    const hasReservationBar = status === "reserved" && reservations.some(bar => bar.from <= 0);
    const lacksRoom = STATUSES_WITHOUT_ROOM.includes(status) && !hasReservationBar;
    return lacksRoom ? [{ kind: status, from: 0, until: Infinity, cpus: 0 }] : [];
}

/**
 * The bars of each node. A later bar lies over an earlier bar.
 * @param {Cluster} cluster
 */
function findBars(cluster) {
    /** @type {Map<ClusterNode, Bar[]>} */
    const bars = new Map(cluster.top.nodes.map(node => [node, []]));
    const barsOn = (/** @type {ClusterNode} */ node) => /** @type {Bar[]} */ (bars.get(node));
    for (const reservation of cluster.reservations) {
        const bar = { kind: "reserved", ...spanOf(reservation), cpus: 0, reservation };
        if (bar.until > 0)
            nodesNamed(cluster, reservation.nodelist).forEach(node => barsOn(node).push(bar));
    }
    bars.forEach((own, node) => own.unshift(...barsOfStatus(node, own)));
    for (const job of cluster.jobs.values()) {
        if (job.planned.length === 0 || !job.facts.span)
            continue;
        const bar = { kind: "planned", ...spanOf(job.facts), cpus: 0, job };
        job.planned.forEach(node => barsOn(node).push(bar));
    }
    bars.forEach((own, node) => barsOfCpus(cluster, node).forEach(bar => own.push(bar)));
    return barsOn;
}

/** @type {(cluster: Cluster) => (node: ClusterNode) => Bar[]} */
export const barsIn = remembered(findBars);

/**
 * The CPUs that a node's bars are shares of. Jobs that share CPUs hold more than the node has.
 * @param {ClusterNode} node
 * @param {Bar[]} bars
 */
export function capacityOf(node, bars) {
    return Math.max(node.usage.cpus.total, bars.reduce((sum, bar) => sum + bar.cpus, 0), 1);
}
