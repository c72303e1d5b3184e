// SPDX-License-Identifier: GPL-2.0-or-later
// The cluster as the script knows it: the records of the sheets, linked to one another.

import { itemsOf, lookUpAll, tally } from "../util/collections.js";
import { expandHosts } from "../util/hostlist.js";
import { readEntries, readSheet } from "./sheets.js";
import { readUsage } from "./usage.js";

export const NODE_STATUSES =
    ["busy", "idle", "draining", "drained", "down", "reserved", "off", "unknown"];
const STAGES_ON_NODES = ["running", "completing", "suspended"];

/** @param {ClusterNode} node */
export function isOutOfService(node) {
    return node.status === "down" || node.status.startsWith("drain");
}

/**
 * The boxes from the top of the map down to this box, which comes last.
 * @param {Box} box
 * @returns {Box[]}
 */
export function pathTo(box) {
    return box.parent ? [...pathTo(box.parent), box] : [box];
}

/**
 * The switches from the top of the map down to the node's leaf.
 * @param {ClusterNode} node
 */
export function switchesAbove(node) {
    return pathTo(node.box).filter(box => box.isSwitch);
}

/**
 * The switches above a job's nodes, up to the lowest switch that joins all those nodes. Each switch
 * has the number of the job's nodes under it.
 * @param {Job | undefined} job
 */
export function switchesOf(job) {
    const nodes = job ? job.nodes : [];
    const shares = tally(nodes, switchesAbove);
    const aboveAll = Array.from(shares.keys()).filter(box => shares.get(box) === nodes.length);
    aboveAll.slice(0, -1).forEach(box => shares.delete(box));
    return shares;
}

/**
 * @param {Cluster} cluster
 * @param {string | undefined} hostlist
 */
export function nodesNamed(cluster, hostlist) {
    return lookUpAll(cluster.hosts, expandHosts(hostlist) || []);
}

/**
 * Whether the input does not list a kind of record, so that there may be some though none is shown.
 * @param {Cluster} cluster
 * @param {string} listing  "jobs", "reservations" or "cables".
 */
export function lacks(cluster, listing) {
    return itemsOf(cluster.facts.lacks, " ").includes(listing);
}

/** @param {Cluster} cluster */
function addJobs(cluster) {
    for (const facts of readSheet("jobs")) {
        const partitions = itemsOf(facts.queue);
        cluster.jobs.set(facts.oid, { id: facts.oid, facts, partitions, nodes: [] });
    }
}

/** @param {Cluster} cluster */
function addNodes(cluster) {
    for (const facts of readSheet("nodes")) {
        const cells = readEntries(facts.cells, 2).map(({ numbers: [first, count], name }) =>
            ({ first, count, holder: name, job: cluster.jobs.get(name) }));
        /** @type {ClusterNode} */
        const node = {
            id: facts.oid, name: facts.node, status: facts.status, facts, usage: readUsage(facts),
            partitions: itemsOf(facts.partitions), cells, jobs: [], cables: [], box: cluster.top,
        };
        cluster.nodes.set(node.id, node);
        cluster.hosts.set(node.name, node);
        cluster.top.nodes.push(node);
    }
}

/** @type {(name: string, isSwitch: boolean, parent: Box | null, nodes: ClusterNode[]) => Box} */
const makeBox = (name, isSwitch, parent, nodes) =>
    ({ name, isSwitch, parent, children: [], nodes, cables: [] });

/**
 * In the sheet, a box comes before its inner boxes. So a box starts with the first node of its
 * parent that no earlier sibling has taken.
 * @param {Cluster} cluster
 */
function addBoxes(cluster) {
    const open = [{ box: cluster.top, taken: 0 }];
    for (const facts of readSheet("boxes")) {
        open.length = Number(facts.depth) + 1;
        const outer = open[open.length - 1];
        const nodes = outer.box.nodes.slice(outer.taken, outer.taken + Number(facts.nodes));
        const box = makeBox(facts.name, facts.kind === "switch", outer.box, nodes);
        nodes.forEach(node => {
            node.box = box;
        });
        outer.taken += nodes.length;
        outer.box.children.push(box);
        open.push({ box, taken: 0 });
        if (!cluster.boxes.has(box.name))
            cluster.boxes.set(box.name, box);
    }
}

/**
 * As a rule the nodes name their partitions. In some inputs only partitions name their nodes.
 * @param {Cluster} cluster
 */
function linkPartitions(cluster) {
    if (cluster.top.nodes.some(node => node.partitions.length > 0))
        return;
    for (const { partition, nodelist } of readSheet("partitions")) {
        const members = nodelist === "ALL" ? cluster.top.nodes : nodesNamed(cluster, nodelist);
        members.forEach(node => node.partitions.push(partition));
    }
}

/** @param {Cluster} cluster */
function linkJobs(cluster) {
    for (const job of cluster.jobs.values()) {
        if (STAGES_ON_NODES.includes(job.facts.stage))
            job.nodes = nodesNamed(cluster, job.facts.nodelist);
        job.nodes.forEach(node => node.jobs.push(job));
    }
}

/**
 * The nodes that suffer from a faulty cable.
 * @param {Cluster} cluster
 * @param {Facts} cable
 */
export function nodesBehind(cluster, cable) {
    const leaf = cluster.switches.get(cable.leaf);
    return leaf ? nodesNamed(cluster, leaf.nodelist) : lookUpAll(cluster.hosts, [cable.host]);
}

/** @param {Cluster} cluster */
function linkCables(cluster) {
    for (const cable of cluster.cables) {
        const nodes = nodesBehind(cluster, cable);
        const switches = new Set(nodes.map(node => node.box).filter(box => box.isSwitch));
        const marked = cable.leaf && switches.size > 0 ? Array.from(switches) : nodes;
        marked.forEach(each => each.cables.push(cable));
    }
}

export function readCluster() {
    const [facts] = readSheet("cluster");
    /** @type {Cluster} */
    const cluster = {
        facts,
        top: makeBox(facts.name, false, null, []),
        boxes: new Map(),
        nodes: new Map(),
        hosts: new Map(),
        jobs: new Map(),
        switches: new Map(readSheet("switches").map(each => [each.switch, each])),
        reservations: readSheet("reservations"),
        cables: readSheet("cables"),
    };
    addJobs(cluster);
    addNodes(cluster);
    addBoxes(cluster);
    linkPartitions(cluster);
    linkJobs(cluster);
    linkCables(cluster);
    return cluster;
}
