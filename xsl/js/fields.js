/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The names by which nodes and jobs can be found.
/* global itemsOf, lookUpAll, remembered, valueFor, expandHosts, NODE_STATUSES, nodesNamed */
/* exported fieldsOf */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {Map<string, unknown>} names  In lower case.
 * @property {(names: string[]) => ClusterNode[]} [findNodes]
 * @property {(names: string[]) => Job[]} [findJobs]
 */

const STATES_IN_SERVICE = ["MIXED", "ALLOCATED"];

/** @type {Record<string, string>} As squeue abbreviates them. */
const SHORT_STATES = { PENDING: "PD", COMPLETING: "CG" };

/**
 * Slurm's words for its state, but for those that our statuses decide: a drained node is not idle.
 * @param {ClusterNode} node
 */
function flagsOf(node) {
    return itemsOf(node.facts.state, "+").filter(word => STATES_IN_SERVICE.includes(word)
        ? node.status === "busy"
        : !NODE_STATUSES.includes(word.toLowerCase()));
}

/**
 * Those that a waiting job asks for.
 * @param {Job} job
 */
function gpuTypesOf(job) {
    const asked = (job.facts.request || "").matchAll(/(?:gpu:|--gpus[a-z-]*=)([^:, ]+):\d/g);
    return Array.from(asked, ([, type]) => type);
}

/**
 * Its own id, the one that squeue shows, and that of its array or heterogeneous job.
 * @param {Job} job
 */
function idsOf(job) {
    return [job.id.slice(1), job.facts.step, job.facts.step.split(/[_+]/)[0]];
}

/**
 * @template T
 * @param {Iterable<T>} things
 * @param {(thing: T) => (string | undefined)[]} namesOf
 */
function indexBy(things, namesOf) {
    /** @type {Map<string, T[]>} */
    const names = new Map();
    for (const thing of things) {
        for (const name of namesOf(thing)) {
            if (name)
                valueFor(names, name.toLowerCase(), () => []).push(thing);
        }
    }
    return { names, find: (/** @type {string[]} */ found) => lookUpAll(names, found).flat() };
}

/**
 * By the network, in which a host may have several leaves and a switch several parents.
 * @param {Cluster} cluster
 * @param {Facts[]} tops
 */
function nodesUnder(cluster, tops) {
    const switches = new Set(tops);
    for (const each of switches) {
        for (const child of lookUpAll(cluster.switches, expandHosts(each.switches) || []))
            switches.add(child);
    }
    return Array.from(switches).flatMap(each => nodesNamed(cluster, each.nodelist));
}

/**
 * @param {Cluster} cluster
 * @returns {Field[]}
 */
function nodeFields(cluster) {
    /** @type {(key: string, namesOf: (node: ClusterNode) => string[]) => Field} */
    const field = (key, namesOf) => {
        const { names, find } = indexBy(cluster.top.nodes, namesOf);
        return { key, names, findNodes: find };
    };
    const switches = indexBy(cluster.switches.values(), each => [each.switch]);
    const boxes = indexBy(cluster.boxes.values(), box => box.isSwitch ? [] : [box.name]);
    const reservations = indexBy(cluster.reservations, each => [each.reservation]);
    return [
        field("host", node => [node.name, node.facts.hostname]),
        field("partition", node => node.partitions),
        field("status", node => [node.status]),
        field("flag", flagsOf),
        field("reason", node => [node.facts.reason]),
        field("feature", node => itemsOf(node.facts.features)),
        field("feature", node => node.usage.gpuTypes.map(([type]) => type)),
        {
            key: "switch",
            names: switches.names,
            findNodes: names => nodesUnder(cluster, switches.find(names)),
        },
        {
            key: "group",
            names: boxes.names,
            findNodes: names => boxes.find(names).flatMap(box => box.nodes),
        },
        {
            key: "reservation",
            names: reservations.names,
            findNodes: names =>
                reservations.find(names).flatMap(each => nodesNamed(cluster, each.nodelist)),
        },
    ];
}

/**
 * @param {Cluster} cluster
 * @returns {Field[]}
 */
function jobFields(cluster) {
    /** @type {(key: string, namesOf: (job: Job) => string[]) => Field} */
    const field = (key, namesOf) => {
        const { names, find } = indexBy(cluster.jobs.values(), namesOf);
        return { key, names, findJobs: find };
    };
    return [
        field("job", idsOf),
        field("name", job => [job.facts.name]),
        field("user", job => [job.facts.owner]),
        field("account", job => [job.facts.account]),
        field("qos", job => [job.facts.qos]),
        field("partition", job => job.partitions),
        field("reservation", job => [job.facts.reservation]),
        field("state", job => [job.facts.state, SHORT_STATES[job.facts.state]]),
        field("feature", gpuTypesOf),
        field("reason", job => [job.facts.reason, job.facts.why]),
    ];
}

/** @type {(cluster: Cluster) => Field[]} */
const fieldsOf = remembered(cluster => [...nodeFields(cluster), ...jobFields(cluster)]);
/*]]>*/
