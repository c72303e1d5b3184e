// SPDX-License-Identifier: GPL-2.0-or-later
// The search: the names by which nodes and jobs can be found, and what the typed words ask for.

import { itemsOf, lookUpAll, remembered, tally, valueFor } from "../util/collections.js";
import { expandHosts } from "../util/hostlist.js";
import { hasTask } from "./arrays.js";
import { NODE_STATUSES, nodesNamed } from "./cluster.js";

/**
 * An index of one kind of name, such as users or features.
 * @typedef {object} Field
 * @property {string} key
 * @property {Map<string, unknown>} names  In lower case.
 * @property {(names: string[]) => ClusterNode[]} [findNodes]
 * @property {(names: string[]) => Job[]} [findJobs]
 */
/** @typedef {{field: Field, names: string[]}} Hit  The names of one field that a word matches. */

const STATES_IN_SERVICE = ["MIXED", "ALLOCATED"];

/** @type {Record<string, string>} squeue's abbreviations. */
const SHORT_STATES = {
    PENDING: "PD", RUNNING: "R", SUSPENDED: "S", CONFIGURING: "CF", COMPLETING: "CG",
    COMPLETED: "CD", CANCELLED: "CA", FAILED: "F", TIMEOUT: "TO", NODE_FAIL: "NF", PREEMPTED: "PR",
    OUT_OF_MEMORY: "OOM",
};

// A node or job has one name in each of these fields, so two words of one field are alternatives.
const EXCLUSIVE_FIELDS = ["host", "switch", "group", "status", "job", "user", "partition", "state"];

// A partition or a reservation has its own nodes and its own jobs. Other jobs may use its nodes.
const TWO_SIDED_FIELDS = ["partition", "reservation"];

/**
 * A node's status, and for a busy node also Slurm's word for how busy.
 * @param {ClusterNode} node
 */
function statusesOf({ status, facts }) {
    const words = status === "busy" ? itemsOf(facts.state, "+") : [];
    return [status, ...words.filter(word => STATES_IN_SERVICE.includes(word))];
}

/**
 * The words of a node's state in Slurm, less the words that the node's status decides: a node in
 * IDLE+DRAIN is not found as idle.
 * @param {ClusterNode} node
 */
function flagsOf(node) {
    return itemsOf(node.facts.state, "+").filter(
        word => !STATES_IN_SERVICE.includes(word) && !NODE_STATUSES.includes(word.toLowerCase()));
}

/**
 * The types of GPU that a waiting job asks for.
 * @param {Job} job
 */
function gpuTypesOf(job) {
    const asked = (job.facts.request || "").matchAll(/(?:gpu:|--gpus[a-z-]*=)([^:, ]+):\d/g);
    return Array.from(asked, ([, type]) => type);
}

/**
 * A job's own id, the id that squeue shows, and the id of its array or heterogeneous job.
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
 * The nodes under some switches. This goes by the network and not by the map, since a host may have
 * several leaves and a switch several parents.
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
        field("status", statusesOf),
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
export const fieldsOf = remembered(cluster => [...nodeFields(cluster), ...jobFields(cluster)]);

/**
 * @param {Field} field
 * @param {string[]} names
 */
function wholeNames(field, names) {
    const found = names.filter(name => field.names.has(name));
    const tasks = field.key === "job" ? names.filter(name => /^\d+_\d+$/.test(name)) : [];
    if (tasks.length === 0)
        return found;
    const array = `${tasks[0].split("_")[0]}_[`;
    const waiting = Array.from(field.names.keys()).filter(label => label.startsWith(array));
    return [...found, ...waiting.filter(label => tasks.some(task => hasTask(label, task)))];
}

/**
 * The names that contain the text. Groups are left out: a group of a hundred is named after its
 * hosts, so a part of one host's name would find the whole group.
 * @param {Field} field
 * @param {string} text
 */
function partialNames(field, text) {
    const names = field.key === "group" ? [] : Array.from(field.names.keys());
    return names.filter(name => name.includes(text));
}

/**
 * A whole name wins over parts of names, so that "node1" does not find node10 too.
 * @param {Field[]} fields
 * @param {string} text
 * @param {string[]} listed  The names in the text, if the text is a host list.
 * @returns {Hit[]}
 */
function hitsOf(fields, text, listed) {
    const hitsBy = (/** @type {(field: Field) => string[]} */ namesIn) =>
        fields.map(field => ({ field, names: namesIn(field) })).filter(hit => hit.names.length > 0);
    const whole = hitsBy(field => wholeNames(field, [text, ...listed]));
    return whole.length > 0 ? whole : hitsBy(field => partialNames(field, text));
}

/**
 * @param {Hit[]} hits
 * @returns {Criterion}
 */
function criterionOf(hits) {
    const nodesOf = (/** @type {Hit[]} */ some) =>
        some.flatMap(({ field, names }) => field.findNodes ? field.findNodes(names) : []);
    const jobsOf = (/** @type {Hit[]} */ some) =>
        some.flatMap(({ field, names }) => field.findJobs ? field.findJobs(names) : []);
    const oneSided = hits.filter(hit => !TWO_SIDED_FIELDS.includes(hit.field.key));
    const twoSided = hits.filter(hit => !oneSided.includes(hit));
    const nodes = nodesOf(oneSided);
    const jobs = jobsOf(oneSided);
    if (twoSided.length === 0 && jobs.length === 0)
        return { nodes: new Set(nodes) };
    if (twoSided.length === 0 && nodes.length === 0)
        return { jobs: new Set(jobs) };
    return {
        nodes: new Set([...nodesOf(twoSided), ...nodes, ...jobs.flatMap(job => job.nodes)]),
        jobs: new Set([...jobsOf(twoSided), ...jobs, ...nodes.flatMap(node => node.jobs)]),
    };
}

/**
 * The hits of each word, with the hits of alternative words put together. Words are alternatives
 * if they are found in the same exclusive field, whatever else either of them also names.
 * @param {Hit[][]} words
 */
function joinAlternatives(words) {
    const keysOf = (/** @type {Hit[]} */ hits) => EXCLUSIVE_FIELDS.filter(
        key => hits.some(hit => hit.field.key === key));
    const wordCounts = tally(words, keysOf);
    /** @type {Map<string | number, Hit[]>} */
    const joined = new Map();
    words.forEach((hits, place) => {
        const shared = keysOf(hits).find(key => Number(wordCounts.get(key)) > 1);
        valueFor(joined, shared || place, () => []).push(...hits);
    });
    return Array.from(joined.values());
}

/**
 * A query that occurs whole, as in a node's reason, is one phrase. Otherwise each word narrows.
 * @param {Cluster} cluster
 * @param {string} query
 * @returns {Criterion[] | null} null if a host list is too long.
 */
export function searchCriteria(cluster, query) {
    const text = query.trim().toLowerCase();
    const words = text.replace(/\s*,\s*/g, ",").split(/\s+/);
    if (!text)
        return [];
    const fields = fieldsOf(cluster);
    const phrase = /\s/.test(text) ? hitsOf(fields, text, []) : [];
    if (phrase.length > 0)
        return [criterionOf(phrase)];
    const lists = words.map(word => expandHosts(word));
    if (lists.includes(null))
        return null;
    const hits = words.map((word, i) => hitsOf(fields, word, lists[i] || []));
    return joinAlternatives(hits).map(criterionOf);
}
