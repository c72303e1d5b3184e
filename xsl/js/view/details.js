// SPDX-License-Identifier: GPL-2.0-or-later
// The panel that tells all about the node and the job that are selected.

import { itemsOf } from "../util/collections.js";
import { byId, element, fill } from "../util/dom.js";
import {
    capitalized, compareNaturally, formatDuration, formatMemory, formatNumber, plural,
} from "../util/format.js";
import { chosen, linkTo, zoomTo } from "../data/address.js";
import { notesOn } from "../data/answers.js";
import { taskCount } from "../data/arrays.js";
import { cablesAbove, nodesNamed, switchesAbove, switchesOf } from "../data/cluster.js";
import { readEntries } from "../data/sheets.js";
import { describeUsage } from "../data/usage.js";
import { commandLineOf, describeAnswer } from "./answer.js";

/** @typedef {[label: string, ...values: (Content | undefined)[]]} Detail */

const NO_SUCH_JOB = "It has ended, or this page leaves it out.";

/**
 * @param {string} title
 * @param {Detail[]} details  A detail without a value is left out.
 * @param {Content[]} lead  What comes between the title and the details.
 */
function detailList(title, details, lead = []) {
    const list = element("dl");
    for (const [label, ...values] of details) {
        const known = /** @type {Content[]} */ (values.filter(Boolean));
        const lines = known.map(each => element("div", each));
        if (lines.length > 0)
            list.append(element("dt", label), element("dd", ...lines));
    }
    return [element("h2", title), ...lead, list];
}

/** @param {string | undefined} seconds */
function durationIn(seconds) {
    return seconds && formatDuration(Number(seconds));
}

/** @param {Facts} cable */
export function describeCable(cable) {
    return `${cable.kind}: ${cable.text}`;
}

/**
 * "16 CPUs, 2 GPUs, 64 GiB".
 * @param {number[]} counts
 */
function describeHolding([cpus, gpus, mib]) {
    return [
        cpus && plural(cpus, "CPU"),
        gpus && plural(gpus, "GPU"),
        mib && formatMemory(mib),
    ].filter(Boolean).join(", ");
}

/**
 * Links to a node's jobs, each with what the job holds on the node.
 * @param {ClusterNode} node
 */
function jobLinks(node) {
    const entries = readEntries(node.facts.allocations, 3);
    const holdings = new Map(entries.map(({ name, numbers }) => [name, numbers]));
    return node.jobs.map(({ id, facts }) => {
        const stage = facts.stage === "running" ? "" : `(${facts.stage})`;
        const who = [facts.step, facts.owner, stage].filter(Boolean).join(" ");
        const held = describeHolding(holdings.get(id) || []);
        const link = linkTo({ job: id, node: node.id }, held ? `${who}: ${held}` : who);
        link.className = "job";
        link.style.setProperty("--job", facts.colour);
        return link;
    });
}

/**
 * @param {Cluster} cluster
 * @param {ClusterNode} node
 */
function reservationsOf(cluster, node) {
    return cluster.reservations
        .filter(each => nodesNamed(cluster, each.nodelist).includes(node))
        .map(({ reservation, startdate = "?", enddate = "?" }) =>
            `${reservation}, ${startdate.slice(0, 16)} to ${enddate.slice(0, 16)}`);
}

/**
 * @param {Cluster} cluster
 * @param {ClusterNode} node
 * @param {Job | undefined} job  The job that is selected too.
 */
function describeNode(cluster, node, job) {
    const { facts, box } = node;
    const hasOtherGres = itemsOf(facts.gres).some(gres => !gres.startsWith("gpu:"));
    const toBox = box.parent ? linkTo(zoomTo(box, cluster), box.name) : "";
    return detailList(node.name, [
        [`For job ${job && job.facts.step}`, ...job ? notesOn(cluster, job, node) : []],
        ["State", facts.state],
        ["Reason", facts.reason],
        ["Set by", facts.reason_user],
        ["Since", facts.reason_time],
        ["Faulty cables", ...[...node.cables, ...cablesAbove(box)].map(describeCable)],
        ["Reservations", ...reservationsOf(cluster, node)],
        ...describeUsage(node.usage),
        ["Jobs", ...jobLinks(node)],
        ["CPUs of unseen jobs", facts.hidden_cpus],
        ["Load", facts.load],
        ["FreeMem (OS)", facts.free_memory && formatMemory(Number(facts.free_memory))],
        ["Partitions", node.partitions.join(",")],
        ["Features", facts.features],
        ["GRES", hasOtherGres ? facts.gres : ""],
        ["Host name", facts.hostname],
        [box.isSwitch ? capitalized(cluster.facts.switch_word) : "Group", toBox],
    ]);
}

/**
 * The switches above a job's nodes, each with the number of those nodes under it.
 * @param {Cluster} cluster
 * @param {Job} job
 * @returns {Detail[]}
 */
function describeSwitches({ facts: { switch_word: word } }, job) {
    const shares = switchesOf(job);
    const leaves = new Set(job.nodes.map(node => switchesAbove(node).pop()));
    /** @param {boolean} ofLeaves */
    const list = ofLeaves => Array.from(shares)
        .filter(([box]) => leaves.has(box) === ofLeaves)
        .map(([box, count]) => `${box.name} (${count})`)
        .sort(compareNaturally)
        .join(", ");
    const label = word === "switch" ? "Leaf switches" : `By ${word}`;
    return [[label, list(true)], ["Joined by", list(false)]];
}

/**
 * @param {Cluster} cluster
 * @param {Job} job
 */
function describeJob(cluster, job) {
    const { facts } = job;
    const waits = facts.stage === "pending";
    const totals = ["totalcores", "totalgpus", "totalmemory"].map(key => Number(facts[key] || 0));
    const nodes = facts.nodes && plural(Number(facts.nodes), "node");
    const size = [nodes, describeHolding(totals)].filter(Boolean).join(", ");
    const tasks = taskCount(job);
    return detailList(`Job ${facts.step}`, [
        ["Name", facts.name],
        ["User", facts.owner],
        ["State", facts.state],
        ["Reason", facts.why ? `${facts.why} (${facts.reason})` : facts.reason],
        ["Depends on", facts.dependency],
        ["Request", job.answer.length > 0 ? "" : facts.request && commandLineOf(facts.request)],
        ["Waiting tasks", tasks > 1 ? formatNumber(tasks) : ""],
        [tasks > 1 ? "Size of each" : "Size", size],
        ["Submitted", facts.queuedate],
        [waits ? "Has waited" : "Waited", durationIn(facts.waited)],
        ["Expected start", waits ? facts.expecteddate || "Slurm has given no estimate" : ""],
        ["Planned hosts", facts.planned_nodes],
        ["Start", facts.dispatchdate],
        ["Has run", durationIn(facts.run_time)],
        ["Time limit", durationIn(facts.wall) || (waits ? "none, or its partition's" : "none")],
        ["Partition", facts.queue],
        ["Account", facts.account],
        ["QOS", facts.qos],
        ["Reservation", facts.reservation],
        ["Hosts", facts.nodelist],
        ...describeSwitches(cluster, job),
    ], waits ? [describeAnswer(cluster, job)] : []);
}

/**
 * The name within an id. An id has "_XX" for each unusual byte.
 * @param {string} id
 */
function nameIn(id) {
    const encoded = id.replace(/^(j|n-)/, "").replace(/_([0-9A-F]{2})/g, "%$1");
    return chosen(new URLSearchParams(`name=${encoded}`), "name");
}

/**
 * @param {string} title
 * @param {string} text
 */
function describeMissing(title, text) {
    return [element("h2", title), element("p", text)];
}

/** @param {Page} page */
export function showDetails({ cluster, address }) {
    const [nodeId, jobId, boxName] = ["node", "job", "switch"].map(key => chosen(address, key));
    const node = cluster.nodes.get(nodeId);
    const job = cluster.jobs.get(jobId);
    const parts = [];
    if (boxName && !cluster.boxes.has(boxName))
        parts.push(describeMissing(boxName, `The map has no such ${cluster.facts.switch_word}.`));
    if (node)
        parts.push(describeNode(cluster, node, job));
    else if (nodeId)
        parts.push(describeMissing(nameIn(nodeId), "This page has no such node."));
    if (job)
        parts.push(describeJob(cluster, job));
    else if (jobId)
        parts.push(describeMissing(`Job ${nameIn(jobId)}`, NO_SUCH_JOB));
    fill(byId("facts"), parts.flat());
    byId("details").hidden = parts.length === 0;
}
