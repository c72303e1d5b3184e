// SPDX-License-Identifier: GPL-2.0-or-later
// Which nodes and jobs the search, the filter controls and the zoom leave.

import { chosen } from "./address.js";
import { NODE_STATUSES, nodesNamed } from "./cluster.js";
import { searchCriteria } from "./search.js";

export const FILTER_KEYS = ["find", "partition", "user", "state", "reservation"];

/**
 * @param {Cluster} cluster
 * @param {(node: ClusterNode) => boolean} test
 */
function nodesWhere(cluster, test) {
    return new Set(cluster.top.nodes.filter(test));
}

/**
 * @param {Cluster} cluster
 * @param {(job: Job) => boolean} test
 */
function jobsWhere(cluster, test) {
    return new Set(Array.from(cluster.jobs.values()).filter(test));
}

/** @type {Record<string, (cluster: Cluster, value: string) => Criterion>} */
const CRITERIA = {
    partition: (cluster, name) => ({
        nodes: nodesWhere(cluster, node => node.partitions.includes(name)),
        jobs: jobsWhere(cluster, job => job.partitions.includes(name)),
    }),
    user: (cluster, name) => ({ jobs: jobsWhere(cluster, job => job.facts.owner === name) }),
    // The states of nodes are in lower case, and the states of jobs in capitals.
    state: (cluster, name) => NODE_STATUSES.includes(name)
        ? { nodes: nodesWhere(cluster, node => node.status === name) }
        : { jobs: jobsWhere(cluster, job => job.facts.state === name) },
    reservation: (cluster, name) => ({
        nodes: new Set(cluster.reservations.filter(each => each.reservation === name)
            .flatMap(each => nodesNamed(cluster, each.nodelist))),
        jobs: jobsWhere(cluster, job => job.facts.reservation === name),
    }),
    switch: (cluster, name) => {
        const box = cluster.boxes.get(name);
        return box && box.nodes.length < cluster.nodes.size ? { nodes: new Set(box.nodes) } : {};
    },
};

/**
 * Whether some criterion names only nodes.
 * @param {Criterion[]} criteria
 */
function namesOnlyNodes(criteria) {
    return criteria.some(each => each.nodes && !each.jobs);
}

/** @param {Job[]} jobs */
export function allWait(jobs) {
    return jobs.length > 0 && jobs.every(job => job.facts.stage === "pending");
}

/**
 * A job goes with the nodes that it is on. But where only waiting jobs are asked for, a job goes
 * with the nodes of its partitions, to show what is free there.
 * @param {Cluster} cluster
 * @param {Criterion[]} criteria
 */
function applyCriteria(cluster, criteria) {
    let nodes = cluster.top.nodes;
    let jobs = Array.from(cluster.jobs.values());
    for (const { nodes: someNodes, jobs: someJobs } of criteria) {
        nodes = someNodes ? nodes.filter(node => someNodes.has(node)) : nodes;
        jobs = someJobs ? jobs.filter(job => someJobs.has(job)) : jobs;
    }
    if (namesOnlyNodes(criteria)) {
        const left = new Set(nodes);
        const asksForWaiting = criteria.some(each => each.jobs) && allWait(jobs);
        const awaited = new Set(asksForWaiting ? nodes.flatMap(node => node.partitions) : []);
        jobs = jobs.filter(job => job.nodes.some(node => left.has(node)) ||
            job.partitions.some(name => awaited.has(name)));
    }
    if (criteria.some(each => each.jobs && !each.nodes)) {
        const left = new Set(jobs);
        const awaited = new Set(allWait(jobs) ? jobs.flatMap(job => job.partitions) : []);
        nodes = nodes.filter(node => node.jobs.some(job => left.has(job)) ||
            node.partitions.some(name => awaited.has(name)));
    }
    // If all nodes are left, return the cluster's own array, whose sums usageOf() has kept.
    return { nodes: nodes.length === cluster.nodes.size ? cluster.top.nodes : nodes, jobs };
}

/**
 * @param {Cluster} cluster
 * @param {Address} address
 * @returns {Shown}
 */
export function filterCluster(cluster, address) {
    const searched = searchCriteria(cluster, chosen(address, "find"));
    const criteria = new Map([["find", searched || [{ nodes: new Set() }]]]);
    for (const [key, criterionFor] of Object.entries(CRITERIA)) {
        const value = chosen(address, key);
        criteria.set(key, value ? [criterionFor(cluster, value)] : []);
    }
    const asked = Array.from(criteria.values()).flat();
    const left = applyCriteria(cluster, asked);
    return { ...left, criteria, isByNodes: namesOnlyNodes(asked), isTooLong: !searched };
}

/**
 * What the other filters leave. The control of a filter offers its choices from that.
 * @param {Page} page
 * @param {string} key
 */
export function shownWithout({ cluster, address, shown }, key) {
    if (!chosen(address, key))
        return shown;
    const others = Array.from(shown.criteria).filter(([each]) => each !== key);
    return applyCriteria(cluster, others.flatMap(([, some]) => some));
}

/**
 * Tests of a job alone and of a node alone. The days ahead need these, since "shown" ties each job
 * to its nodes, and a planned job is on no node yet.
 * @param {Shown} shown
 */
export function testsOf({ criteria }) {
    const asked = Array.from(criteria.values()).flat();
    return {
        wantsJob: (/** @type {Job} */ job) => asked.every(({ jobs }) => !jobs || jobs.has(job)),
        wantsNode: (/** @type {ClusterNode} */ node) =>
            asked.every(({ nodes }) => !nodes || nodes.has(node)),
    };
}

/** @param {Address} address */
export function isFiltered(address) {
    return FILTER_KEYS.some(key => chosen(address, key));
}
