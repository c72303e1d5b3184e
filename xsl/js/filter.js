/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Which nodes and jobs the search, the filter controls and the zoom leave.
/* global NODE_STATUSES, chosen, searchCriteria */
/* exported FILTER_KEYS, allWait, filterCluster, shownWithout, isFiltered */

/**
 * One thing asked for. If it names only nodes, it leaves the jobs on those; if only jobs, the
 * nodes of those.
 * @typedef {{nodes?: Set<ClusterNode>, jobs?: Set<Job>}} Criterion
 */
/**
 * @typedef {object} Shown
 * @property {ClusterNode[]} nodes
 * @property {Job[]} jobs
 * @property {Map<string, Criterion[]>} criteria  By the key of the view that gave them.
 * @property {boolean} isByNodes  The jobs are only those on the nodes.
 * @property {boolean} isTooLong  A host list in the search is.
 */

const FILTER_KEYS = ["find", "partition", "user", "state"];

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
    // The states of nodes are in lower case, and those of jobs in capitals.
    state: (cluster, name) => NODE_STATUSES.includes(name)
        ? { nodes: nodesWhere(cluster, node => node.status === name) }
        : { jobs: jobsWhere(cluster, job => job.facts.state === name) },
    switch: (cluster, name) => {
        const box = cluster.boxes.get(name);
        return box && box.nodes.length < cluster.nodes.size ? { nodes: new Set(box.nodes) } : {};
    },
};

/**
 * Whether one of them does, and so leaves no job that waits.
 * @param {Criterion[]} criteria
 */
function namesOnlyNodes(criteria) {
    return criteria.some(each => each.nodes && !each.jobs);
}

/** @param {Job[]} jobs */
function allWait(jobs) {
    return jobs.length > 0 && jobs.every(job => job.facts.stage === "pending");
}

/**
 * Jobs that all wait leave the nodes of their partitions, to show what is free there.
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
        jobs = jobs.filter(job => job.nodes.some(node => left.has(node)));
    }
    if (criteria.some(each => each.jobs && !each.nodes)) {
        const left = new Set(jobs);
        const awaited = new Set(allWait(jobs) ? jobs.flatMap(job => job.partitions) : []);
        nodes = nodes.filter(node => node.jobs.some(job => left.has(job)) ||
            node.partitions.some(name => awaited.has(name)));
    }
    // The same array, for which sums are already known.
    return { nodes: nodes.length === cluster.nodes.size ? cluster.top.nodes : nodes, jobs };
}

/**
 * @param {Cluster} cluster
 * @param {View} view
 * @returns {Shown}
 */
function filterCluster(cluster, view) {
    const searched = searchCriteria(cluster, chosen(view, "find"));
    const criteria = new Map([["find", searched || [{ nodes: new Set() }]]]);
    for (const [key, criterionFor] of Object.entries(CRITERIA))
        criteria.set(key, chosen(view, key) ? [criterionFor(cluster, chosen(view, key))] : []);
    const asked = Array.from(criteria.values()).flat();
    const left = applyCriteria(cluster, asked);
    return { ...left, criteria, isByNodes: namesOnlyNodes(asked), isTooLong: !searched };
}

/**
 * What would be left without one of the filters, for its control to offer.
 * @param {Page} page
 * @param {string} key
 */
function shownWithout({ cluster, view, shown }, key) {
    if (!chosen(view, key))
        return shown;
    const others = Array.from(shown.criteria).filter(([each]) => each !== key);
    return applyCriteria(cluster, others.flatMap(([, some]) => some));
}

/** @param {View} view */
function isFiltered(view) {
    return FILTER_KEYS.some(key => chosen(view, key));
}
/*]]>*/
