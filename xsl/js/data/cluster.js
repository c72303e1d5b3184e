// SPDX-License-Identifier: GPL-2.0-or-later
// The cluster as the script knows it: the records of the sheets, linked to one another.

import { itemsOf, lookUpAll, tally } from "../util/collections.js";
import { expandHosts } from "../util/hostlist.js";
import { hasTask } from "./arrays.js";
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
 * The switches that have all the nodes under them, from the top down.
 * @param {ClusterNode[]} nodes
 */
function switchesAboveAll(nodes) {
    const shares = tally(nodes, switchesAbove);
    return Array.from(shares.keys()).filter(box => shares.get(box) === nodes.length);
}

/**
 * The switches above a job's nodes, up to the lowest switch that joins all those nodes. Each switch
 * has the number of the job's nodes under it.
 * @param {Job | undefined} job
 */
export function switchesOf(job) {
    const nodes = job ? job.nodes : [];
    const shares = tally(nodes, switchesAbove);
    switchesAboveAll(nodes).slice(0, -1).forEach(box => shares.delete(box));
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
 * The job that a link means: by its id, or as squeue shows it, as in "j4115_9" and "j4110+1".
 * @param {Cluster} cluster
 * @param {string} id
 */
export function jobLinkedAs({ jobs }, id) {
    const name = id.slice(1).replace(" ", "+"); // in an address, a plus stands for a blank
    const find = (/** @type {(label: string) => boolean} */ test) =>
        Array.from(jobs.values()).find(job => test(job.facts.step));
    return jobs.get(id) || find(label => label === name || hasTask(label, name)) ||
        find(label => label.split(/[_+]/)[0] === name);
}

/** @param {Cluster} cluster */
export function hasBlocks(cluster) {
    return cluster.facts.switch_word === "block";
}

/**
 * @param {Cluster} cluster
 * @param {Box} box
 */
export function isBlock(cluster, box) {
    return box.isSwitch && hasBlocks(cluster);
}

/**
 * How many of the nodes a job could have to itself now.
 * @param {ClusterNode[]} nodes
 */
export function countWholeFree(nodes) {
    return nodes.filter(node => node.status === "idle").length;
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
        const { oid: id, queue } = facts;
        const partitions = itemsOf(queue);
        cluster.jobs.set(id, { id, facts, partitions, nodes: [], planned: [], answer: [] });
    }
    for (const entry of readSheet("answers"))
        lookUpAll(cluster.jobs, [entry.job]).forEach(job => job.answer.push(entry));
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
        const box = makeBox(facts.name, facts.kind !== "group", outer.box, nodes);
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
        else if (job.facts.planned_nodes)
            job.planned = nodesNamed(cluster, job.facts.planned_nodes);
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
    const list = leaf ? leaf.nodelist : cable.nodes_below;
    return list ? nodesNamed(cluster, list) : lookUpAll(cluster.hosts, [cable.host]);
}

/**
 * The switches that a faulty cable is marked on: its leaf, or for a cable above the leaves the
 * lowest switch above all its nodes. There is none for a host's cable, or on a map of groups.
 * @param {Cluster} cluster
 * @param {Facts} cable
 */
export function switchesBehind(cluster, cable) {
    const nodes = cable.host ? [] : nodesBehind(cluster, cable);
    if (cable.leaf)
        return Array.from(new Set(nodes.map(node => node.box))).filter(box => box.isSwitch);
    return switchesAboveAll(nodes).slice(-1);
}

/**
 * The faulty uplinks of a box and of the boxes around it.
 * @param {Box} box
 */
export function cablesAbove(box) {
    return pathTo(box).flatMap(each => each.cables);
}

/** @param {Cluster} cluster */
function linkCables(cluster) {
    for (const cable of cluster.cables) {
        const switches = switchesBehind(cluster, cable);
        const marked = switches.length > 0 ? switches : nodesBehind(cluster, cable);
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
