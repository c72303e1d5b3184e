/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The job table. It shows fifty jobs at a time, and is one stop for Tab.
/* global all, anchor, byId, closestTo, element, fill, isForNewWindow, clamp, formatNumber, lacks,
   choose, chosen, haveSame, toggleSelection, viewOf, pointAtJob, JOB_COLUMNS, sortedBy */
/* exported jobTable, showRowsAround, lightRow, revealRow, currentJobLink, focusJobs, showJobs,
   listenToJobTable */

const ROWS_AT_ONCE = 50;

const jobTable = {
    /** @type {Job[]} All that the filters leave, in order. */
    jobs: [],
    /** @type {Page | undefined} */
    page: undefined,
    first: 0, // the index of the first row
    currentId: "", // the job whose link takes the focus
};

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
    if (job.facts.why)
        row.append(element("td.why", job.facts.why));
    row.id = job.id;
    row.style.setProperty("--job", job.facts.colour);
    return row;
}

/** @param {Page} page */
function whyNoJobs({ cluster }) {
    if (cluster.jobs.size > 0)
        return "No job matches.";
    return lacks(cluster, "jobs") ? "The input does not list jobs." : "There are no jobs.";
}

/** @param {number} index  Of a job that is to be among the rows. */
function showRowsAround(index) {
    const { jobs, page } = jobTable;
    if (!page)
        return;
    const wanted = clamp(index, 0, jobs.length - 1);
    const first = wanted - wanted % ROWS_AT_ONCE;
    const listed = jobs.slice(first, first + ROWS_AT_ONCE);
    const end = first + listed.length;
    const isPaged = listed.length < jobs.length;
    jobTable.first = first;
    fill(byId("listed"), listed.map(job => rowOf(job, page.cluster.facts.time || "")));
    byId("range").textContent = isPaged
        ? `${formatNumber(first + 1)}–${formatNumber(end)} of ${formatNumber(jobs.length)}`
        : formatNumber(jobs.length);
    byId("earlier").hidden = byId("later").hidden = !isPaged;
    byId("earlier").setAttribute("aria-disabled", String(first === 0));
    byId("later").setAttribute("aria-disabled", String(end === jobs.length));
    byId("no-jobs").hidden = jobs.length > 0;
    byId("no-jobs").textContent = whyNoJobs(page);
    markRows();
}

function markRows() {
    const rows = all("#listed tr");
    const pinned = jobTable.page ? chosen(jobTable.page.view, "job") : "";
    const current = rows.find(row => row.id === jobTable.currentId) || rows[0];
    for (const row of rows) {
        row.classList.toggle("pinned", row.id === pinned);
        all("a", row)[0].tabIndex = row === current ? 0 : -1;
    }
}

/** @param {Job | undefined} job */
function lightRow(job) {
    const id = job ? job.id : "";
    all("#listed tr").forEach(row => row.classList.toggle("lit", row.id === id));
}

/**
 * Bring a job's row into the table's own view, without moving the page.
 * @param {string} id
 * @returns {HTMLElement | null} The row; null if the filters leave it out.
 */
function revealRow(id) {
    const index = jobTable.jobs.findIndex(job => job.id === id);
    if (index < 0)
        return null;
    jobTable.currentId = id;
    if (index < jobTable.first || index >= jobTable.first + ROWS_AT_ONCE)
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
function currentJobLink() {
    return all("#listed a[tabindex='0']")[0];
}

function focusJobs() {
    (currentJobLink() || byId("jobs")).focus();
}

/** @param {View} view */
function showHeadings(view) {
    all("#headings th").forEach((heading, i) => {
        if (JOB_COLUMNS[i].heading === chosen(view, "sort"))
            heading.setAttribute("aria-sort", view.has("descending") ? "descending" : "ascending");
        else
            heading.removeAttribute("aria-sort");
    });
}

/**
 * New data keeps the place in the table. A new filter or order starts at the top.
 * @param {Page} page
 */
function showJobs(page) {
    const { view, shown } = page;
    const before = jobTable.page;
    jobTable.page = page;
    if (before && before.shown === shown && haveSame(before.view, view, ["sort", "descending"])) {
        markRows();
        return;
    }
    const column = JOB_COLUMNS.find(each => each.heading === chosen(view, "sort"));
    const isRefresh = before && before.cluster !== page.cluster;
    jobTable.jobs = column ? sortedBy(shown.jobs, column, view.has("descending")) : shown.jobs;
    showHeadings(view);
    showRowsAround(isRefresh ? jobTable.first : 0);
    if (!isRefresh)
        byId("rows").scrollTop = 0;
}

/** @param {number} step  -1 or 1. */
function turnRows(step) {
    const first = jobTable.first + step * ROWS_AT_ONCE;
    if (first < 0 || first >= jobTable.jobs.length)
        return;
    showRowsAround(first);
    byId("rows").scrollTop = 0;
}

/** @param {Event} event */
function jobOfRow(event) {
    const row = closestTo(event, "#listed tr");
    return row && jobTable.page ? jobTable.page.cluster.jobs.get(row.id) : undefined;
}

/** @param {KeyboardEvent} event */
function onRowKey(event) {
    const { jobs } = jobTable;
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
        const view = viewOf(location.hash);
        const reverses = chosen(view, "sort") === heading && !view.has("descending");
        choose({ sort: heading, descending: reverses ? "true" : "" }, false);
    };
    return element(`th.${style}`, button);
}

function listenToJobTable() {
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
        toggleSelection(viewOf(location.hash), jobOfRow(event), undefined);
    };
}
/*]]>*/
