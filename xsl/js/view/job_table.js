// SPDX-License-Identifier: GPL-2.0-or-later
// The job table. It shows fifty jobs at a time, and is one stop for Tab.

import { clamp, valueFor } from "../util/collections.js";
import { all, anchor, byId, closestTo, element, fill, isForNewWindow } from "../util/dom.js";
import {
    compareNaturally, formatDuration, formatHours, formatNumber, formatShortDate,
} from "../util/format.js";
import { firstHost } from "../util/hostlist.js";
import { chosen, haveSame } from "../data/address.js";
import { fitCommandFor } from "../data/answers.js";
import { lacks } from "../data/cluster.js";
import { choose, currentPage, pointAtJob, toggleSelection } from "../state.js";

/**
 * @typedef {object} JobColumn
 * @property {string} heading  Links name a column by its heading, so the heading must stay.
 * @property {string} style  The class of the column's cells.
 * @property {(facts: Facts, now: string) => string | undefined} text
 * @property {(facts: Facts) => string | number | undefined} [rank]  To sort by, if not the text.
 */

const ROWS_AT_ONCE = 50;

const table = {
    /** @type {Job[]} All jobs that the filters leave, in the table's order. */
    jobs: [],
    first: 0, // the index of the job in the first row
    currentId: "", // the job whose link takes the focus
};

/** @param {string | undefined} fact */
function numberIn(fact) {
    return fact ? Number(fact) : undefined;
}

/**
 * @param {string} heading
 * @param {string} key
 * @returns {JobColumn}
 */
function countColumn(heading, key) {
    return {
        heading,
        style: heading.toLowerCase(),
        text: facts => facts[key] && formatNumber(Number(facts[key])),
        rank: facts => numberIn(facts[key]),
    };
}

/** @type {JobColumn[]} */
const JOB_COLUMNS = [
    { heading: "Job", style: "id", text: facts => facts.step },
    { heading: "Name", style: "name", text: facts => facts.name },
    { heading: "User", style: "user", text: facts => facts.owner },
    { heading: "State", style: "state", text: facts => facts.state },
    { heading: "Partition", style: "partition", text: facts => facts.queue },
    {
        heading: "Start",
        style: "start",
        text: ({ dispatchdate, expecteddate }, now) => dispatchdate
            ? formatShortDate(dispatchdate, now)
            : expecteddate && `≈${formatShortDate(expecteddate, now)}`,
        rank: facts => facts.dispatchdate || facts.expecteddate,
    },
    {
        heading: "Hosts or reason",
        style: "where",
        text: facts => facts.nodelist || facts.reason,
        rank: ({ nodelist, reason }) => // hosts come before reasons
            nodelist ? `1 ${firstHost(nodelist)}` : reason && `2 ${reason}`,
    },
    countColumn("Nodes", "nodes"),
    countColumn("CPUs", "totalcores"),
    countColumn("GPUs", "totalgpus"),
    {
        heading: "Limit (h)",
        style: "limit",
        text: ({ wall }) => wall ? formatHours(Number(wall)) : "none",
        rank: ({ wall }) => wall ? Number(wall) : Number.MAX_VALUE,
    },
    {
        heading: "Waited",
        style: "waited",
        text: ({ waited }) => waited && formatDuration(Number(waited)),
        rank: facts => numberIn(facts.waited),
    },
];

/**
 * Jobs that lack the value come last in either order. Only the distinct values are sorted, since
 * comparing text is slow and many jobs share a value.
 * @param {Job[]} jobs
 * @param {JobColumn} column
 * @param {boolean} isDescending
 */
function sortedBy(jobs, column, isDescending) {
    const rank = column.rank || (facts => column.text(facts, ""));
    const values = jobs.map(job => rank(job.facts));
    const distinct = Array.from(new Set(values)).filter(value => value !== undefined);
    if (typeof distinct[0] === "number")
        distinct.sort((a, b) => Number(a) - Number(b));
    else
        distinct.sort((a, b) => compareNaturally(String(a), String(b)));
    if (isDescending)
        distinct.reverse();
    /** @type {Map<string | number | undefined, Job[]>} */
    const byValue = new Map([...distinct, undefined].map(value => [value, []]));
    jobs.forEach((job, i) => valueFor(byValue, values[i], () => []).push(job));
    return Array.from(byValue.values()).flat();
}

/**
 * fit's one line, whose first word is the verdict; or else Slurm's reason, and how to ask fit.
 * @param {Job} job
 */
function whyCellOf(job) {
    const { answer, why } = job.facts;
    if (!answer)
        return element("td.why", why ? `${why} ` : "", element("code", fitCommandFor(job)));
    const [verdict] = answer.split(/[:,]/);
    return element("td.why", element("b", verdict), answer.slice(verdict.length));
}

/**
 * @param {Job} job
 * @param {string} now
 */
function rowOf(job, now) {
    const cells = JOB_COLUMNS.map(({ style, text }) => {
        const cell = element(`td.${style}`, text(job.facts, now) || "");
        cell.title = String(cell.textContent);
        return cell;
    });
    cells[0].replaceChildren(anchor(job.id, job.facts.step));
    const row = element(`tr.${job.facts.stage}`, ...cells);
    if (job.facts.stage === "pending")
        row.append(whyCellOf(job));
    row.id = job.id;
    row.style.setProperty("--job", job.facts.colour);
    return row;
}

/** @param {Cluster} cluster */
function whyNoJobs(cluster) {
    if (cluster.jobs.size > 0)
        return "No job matches.";
    return lacks(cluster, "jobs") ? "The input does not list jobs." : "There are no jobs.";
}

/** @param {number} index  The index of a job that is to be among the rows. */
export function showRowsAround(index) {
    const { jobs } = table;
    const { cluster } = currentPage();
    const wanted = clamp(index, 0, jobs.length - 1);
    const first = wanted - wanted % ROWS_AT_ONCE;
    const listed = jobs.slice(first, first + ROWS_AT_ONCE);
    const end = first + listed.length;
    const isPaged = listed.length < jobs.length;
    table.first = first;
    fill(byId("listed"), listed.map(job => rowOf(job, cluster.facts.time || "")));
    byId("range").textContent = isPaged
        ? `${formatNumber(first + 1)}–${formatNumber(end)} of ${formatNumber(jobs.length)}`
        : formatNumber(jobs.length);
    byId("earlier").hidden = byId("later").hidden = !isPaged;
    byId("earlier").setAttribute("aria-disabled", String(first === 0));
    byId("later").setAttribute("aria-disabled", String(end === jobs.length));
    byId("no-jobs").hidden = jobs.length > 0;
    byId("no-jobs").textContent = whyNoJobs(cluster);
    markRows();
}

/** The index of the job in the first row. */
export function firstRow() {
    return table.first;
}

function markRows() {
    const rows = all("#listed tr");
    const pinned = chosen(currentPage().address, "job");
    const current = rows.find(row => row.id === table.currentId) || rows[0];
    for (const row of rows) {
        row.classList.toggle("pinned", row.id === pinned);
        all("a", row)[0].tabIndex = row === current ? 0 : -1;
    }
}

/** @param {Job | undefined} job */
export function lightRow(job) {
    const id = job ? job.id : "";
    all("#listed tr").forEach(row => row.classList.toggle("lit", row.id === id));
}

/**
 * Scroll the table to a job's row, without moving the page.
 * @param {string} id
 * @returns {HTMLElement | null} The row; null if the filters leave the job out.
 */
export function revealRow(id) {
    const index = table.jobs.findIndex(job => job.id === id);
    if (index < 0)
        return null;
    table.currentId = id;
    if (index < table.first || index >= table.first + ROWS_AT_ONCE)
        showRowsAround(index);
    markRows();
    const row = byId(id).getBoundingClientRect();
    const top = byId("headings").getBoundingClientRect().bottom;
    const bottom = byId("rows").getBoundingClientRect().bottom;
    if (row.top < top)
        byId("rows").scrollTop -= Math.ceil(top - row.top);
    else if (row.bottom > bottom)
        byId("rows").scrollTop += Math.ceil(row.bottom - bottom) + 1;
    return byId(id);
}

/** @returns {HTMLElement | undefined} The table's stop for Tab. */
export function currentJobLink() {
    return all("#listed a[tabindex='0']")[0];
}

export function focusJobs() {
    (currentJobLink() || byId("jobs")).focus();
}

/** @param {Address} address */
function showHeadings(address) {
    const order = address.has("descending") ? "descending" : "ascending";
    all("#headings th").forEach((heading, i) => {
        if (JOB_COLUMNS[i].heading === chosen(address, "sort"))
            heading.setAttribute("aria-sort", order);
        else
            heading.removeAttribute("aria-sort");
    });
}

/**
 * New data keeps the place in the table. A new filter or order starts at the top, or at the job
 * that is selected.
 * @param {Page} page
 * @param {Page | undefined} before
 */
export function showJobs(page, before) {
    const { address, shown } = page;
    const hasSameOrder = before && haveSame(before.address, address, ["sort", "descending"]);
    if (hasSameOrder && before.shown === shown) {
        markRows();
        return;
    }
    const column = JOB_COLUMNS.find(each => each.heading === chosen(address, "sort"));
    const isRefresh = before && before.cluster !== page.cluster;
    table.jobs = column ? sortedBy(shown.jobs, column, address.has("descending")) : shown.jobs;
    showHeadings(address);
    showRowsAround(isRefresh ? table.first : 0);
    if (isRefresh)
        return;
    byId("rows").scrollTop = 0;
    revealRow(chosen(address, "job"));
}

/** @param {number} step  -1 or 1. */
function turnRows(step) {
    const first = table.first + step * ROWS_AT_ONCE;
    if (first < 0 || first >= table.jobs.length)
        return;
    showRowsAround(first);
    byId("rows").scrollTop = 0;
}

/** @param {Event} event */
function jobOfRow(event) {
    const row = closestTo(event, "#listed tr");
    return row ? currentPage().cluster.jobs.get(row.id) : undefined;
}

/** @param {KeyboardEvent} event */
function onRowKey(event) {
    const { jobs } = table;
    const focused = jobOfRow(event);
    const index = jobs.findIndex(job => job === focused);
    /** @type {Record<string, number>} */
    const targets = {
        ArrowUp: index - 1, ArrowDown: index + 1, PageUp: index - 10, PageDown: index + 10,
        Home: 0, End: jobs.length - 1,
    };
    if (!(event.key in targets))
        return;
    event.preventDefault();
    revealRow(jobs[clamp(targets[event.key], 0, jobs.length - 1)].id);
    focusJobs();
}

/** @param {JobColumn} column */
function headingOf({ heading, style }) {
    const button = element("button", heading);
    button.onclick = () => {
        const { address } = currentPage();
        const reverses = chosen(address, "sort") === heading && !address.has("descending");
        choose({ sort: heading, descending: reverses ? "true" : "" });
    };
    return element(`th.${style}`, button);
}

export function listenToJobTable() {
    const listed = byId("listed");
    fill(byId("headings"), JOB_COLUMNS.map(headingOf));
    byId("earlier").onclick = () => turnRows(-1);
    byId("later").onclick = () => turnRows(1);
    listed.onkeydown = onRowKey;
    listed.onmouseover = event => pointAtJob(jobOfRow(event));
    listed.onmouseleave = () => pointAtJob(undefined);
    listed.addEventListener("focusin", event => pointAtJob(jobOfRow(event)));
    listed.addEventListener("focusout", () => pointAtJob(undefined));
    listed.onclick = event => {
        if (isForNewWindow(event))
            return;
        event.preventDefault();
        toggleSelection(jobOfRow(event), undefined);
    };
}
