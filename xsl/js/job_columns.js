/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The columns of the job table, and their order.
/* global valueFor, compareNaturally, formatDuration, formatHours, formatNumber, formatShortDate */
/* exported JOB_COLUMNS, sortedBy */

/**
 * @typedef {object} JobColumn
 * @property {string} heading  Links name it, so it must stay.
 * @property {string} style  Its class.
 * @property {(facts: Facts, now: string) => string | undefined} text
 * @property {(facts: Facts) => string | number | undefined} [rank]  If the text will not do.
 */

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
    { heading: "Hosts or reason", style: "where", text: facts => facts.nodelist || facts.reason },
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
 * Jobs that lack the value come last either way. Text is compared once for each value, since that
 * is slow and few are distinct.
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
/*]]>*/
