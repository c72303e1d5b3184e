// SPDX-License-Identifier: GPL-2.0-or-later
// The state of the page: the cluster, what the viewer has chosen, and the job under the pointer.
// Only this module changes the state. It tells page.js, which shows each change.

import { addressOf, chosen, haveSame, selectedJob } from "./data/address.js";
import { jobLinkedAs } from "./data/cluster.js";
import { FILTER_KEYS, filterCluster } from "./data/filter.js";

/**
 * @typedef {object} Watcher
 * @property {(page: Page, before: Page | undefined) => void} onPage
 * @property {() => void} onPointedJob
 */

/** @type {Page} */
let page;
/** @type {Job | undefined} The job under the pointer or with the focus. */
let pointed;
/** @type {Watcher} */
let watcher;

/** @param {Watcher} theWatcher */
export function watchState(theWatcher) {
    watcher = theWatcher;
}

export function currentPage() {
    return page;
}

/** The jobs whose nodes light up: the selected job, and the job under the pointer. */
export function pickedJobs() {
    return [selectedJob(page), pointed].flatMap(job => job ? [job] : []);
}

/**
 * The new page keeps the very same "shown" if neither the cluster nor a filter has changed.
 * @param {Cluster} cluster
 */
function renewPage(cluster) {
    const address = addressOf(location.hash);
    const job = address.has("job") && jobLinkedAs(cluster, chosen(address, "job"));
    if (job)
        address.set("job", job.id);
    const before = page;
    const keepsShown = before && before.cluster === cluster &&
        haveSame(before.address, address, [...FILTER_KEYS, "switch"]);
    page = { cluster, address, shown: keepsShown ? before.shown : filterCluster(cluster, address) };
    watcher.onPage(page, before);
}

/** @param {Cluster} cluster  The first data, or newer data. */
export function setCluster(cluster) {
    pointed = undefined;
    renewPage(cluster);
}

/** Take over the browser's address, which a link or Back has changed. */
export function readAddress() {
    renewPage(page.cluster);
}

/**
 * Put the viewer's choices into the address.
 * @param {Choices} choices
 * @param {boolean} isStep  Whether Back undoes the choices.
 */
export function choose(choices, isStep = true) {
    const address = addressOf(location.hash);
    const before = String(address);
    for (const [key, value] of Object.entries(choices)) {
        if (value)
            address.set(key, value);
        else
            address.delete(key);
    }
    if (isStep && String(address) !== before)
        history.pushState(null, "", `#${address}`);
    else
        history.replaceState(null, "", `#${address}`);
    readAddress();
}

/**
 * Select the job and the node, or clear the selection if just these two are selected already.
 * @param {Job | undefined} job
 * @param {ClusterNode | undefined} node
 */
export function toggleSelection(job, node) {
    const choices = { job: job ? job.id : "", node: node ? node.id : "" };
    const isAgain = Object.entries(choices).every(([key, id]) => id === chosen(page.address, key));
    choose(isAgain ? { job: "", node: "" } : choices);
}

/** @param {Job | undefined} job */
export function pointAtJob(job) {
    if (job === pointed)
        return;
    pointed = job;
    watcher.onPointedJob();
}
