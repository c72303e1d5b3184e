/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// What the words in the search box ask for.
/* global valueFor, expandHosts, hasTask, fieldsOf */
/* exported searchCriteria */

/** @typedef {{field: Field, names: string[]}} Hit */

// Nothing has two of these, so two such words mean either one.
const EXCLUSIVE_FIELDS = ["host", "switch", "group", "status", "job", "user", "partition", "state"];

// These have nodes and jobs of their own. Other jobs on their nodes are not theirs.
const TWO_SIDED_FIELDS = ["partition", "reservation"];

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
 * A group of a hundred is named after its hosts, which a part of a name would be taken for.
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
 * @param {string[]} listed  The names in it, if it is a list.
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
 * The hits of each word, with those of alternatives put together.
 * @param {Hit[][]} words
 */
function joinAlternatives(words) {
    /** @type {Map<string | number, Hit[]>} */
    const joined = new Map();
    words.forEach((hits, place) => {
        const [key, ...others] = new Set(hits.map(hit => hit.field.key));
        const isAlternative = others.length === 0 && EXCLUSIVE_FIELDS.includes(key);
        valueFor(joined, isAlternative ? key : place, () => []).push(...hits);
    });
    return Array.from(joined.values());
}

/**
 * Text that occurs as it is, such as a node's reason, is one phrase. Otherwise each word narrows.
 * @param {Cluster} cluster
 * @param {string} query
 * @returns {Criterion[] | null} null if a host list is too long.
 */
function searchCriteria(cluster, query) {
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
/*]]>*/
