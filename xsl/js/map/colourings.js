// SPDX-License-Identifier: GPL-2.0-or-later
// The ways to colour the nodes.

import { isWithin, lookUpAll, tally, valueFor } from "../util/collections.js";
import { compareNaturally, formatMemory, formatNumber, plural } from "../util/format.js";
import { chosen } from "../data/address.js";
import { PARTS, amountsOf, partsToTell, usageOf } from "../data/usage.js";
import { CATEGORY_PAINTS, OTHERS_PAINT, PAINTS } from "./paint.js";

/** @typedef {{value: string, label: string, make: (page: Page) => Colouring}} Offer */

// Among more nodes, the colours of jobs are noise that hides the faults.
const MAX_NODES_BY_JOB = 500;

/** @param {ClusterNode} node */
function groundOf(node) {
    return node.status !== "busy" && node.status !== "unknown" ? PAINTS[node.status] : PAINTS.idle;
}

/** @param {Cells} cells  Cells that no listed job holds. */
function paintOfHolder({ holder }) {
    return PARTS.some(part => part === holder) ? PAINTS[holder] : PAINTS.unlisted;
}

/**
 * @param {ClusterNode} node
 * @param {(job: Job) => Paint} paintOf
 * @returns {Picture}
 */
function pictureOfCells(node, paintOf) {
    const cpus = node.usage.cpus.total;
    /** @type {(first: number, count: number) => Strip} */
    const strip = (first, count) => ({
        count,
        ground: groundOf(node),
        hasCells: true,
        stretches: node.cells.filter(run => isWithin(run.first, first, count)).map(run => ({
            first: run.first - first,
            count: run.count,
            paint: run.job ? paintOf(run.job) : paintOfHolder(run),
            job: run.job,
        })),
    });
    const gpus = node.usage.gpus.total;
    return { body: strip(0, cpus), gpus: gpus > 0 ? strip(cpus, gpus) : undefined };
}

/**
 * The legend for cells that no listed job holds, as far as the shown nodes have such cells.
 * @param {Page} page
 * @returns {LegendEntry[]}
 */
function legendOfCells({ shown }) {
    const jobless = shown.nodes.flatMap(node => node.cells.filter(run => !run.job));
    const paints = new Set(jobless.map(paintOfHolder));
    const entries = [
        { paint: PAINTS.unlisted, label: "a job that is not listed" },
        ...["stranded", "unavailable", "unknown"].map(label => ({ paint: PAINTS[label], label })),
    ];
    const free = { paint: PAINTS.idle, label: "free" };
    return [free, ...entries.filter(entry => paints.has(entry.paint))];
}

/**
 * @param {Page} page
 * @returns {Colouring}
 */
function colourByJob(page) {
    /** @type {Map<Job, Paint>} */
    const paints = new Map();
    const paintOf = (/** @type {Job} */ job) =>
        valueFor(paints, job, () => ({ colour: job.facts.colour }));
    const example = page.shown.jobs.filter(job => job.nodes.length > 0).slice(0, 1);
    const legend = example.map(job => ({ paint: paintOf(job), label: "each job has a colour" }));
    return {
        picture: node => pictureOfCells(node, paintOf),
        legend: [...legend, ...legendOfCells(page)],
    };
}

/**
 * A paint for each of the largest users or partitions. The paints are dealt out in order of name,
 * so that a change of sizes does not swap them.
 * @param {Map<string, number>} sizes
 * @param {string} noun
 * @param {(name: string) => Choices | undefined} choicesOf
 */
function categoriesOf(sizes, noun, choicesOf) {
    const ranked = Array.from(sizes).sort(([, a], [, b]) => b - a);
    const largest = ranked.slice(0, CATEGORY_PAINTS.length);
    const rest = ranked.slice(largest.length);
    largest.sort(([a], [b]) => compareNaturally(a, b));
    const paints = new Map(largest.map(([name], i) => [name, CATEGORY_PAINTS[i]]));
    /** @type {LegendEntry[]} */
    const legend = largest.map(([name, size], i) => ({
        paint: CATEGORY_PAINTS[i],
        label: `${name || "unknown"} (${plural(size, noun)})`,
        choices: choicesOf(name),
    }));
    if (rest.length > 0) {
        const size = rest.reduce((sum, [, each]) => sum + each, 0);
        const label = `${plural(rest.length, "other")} (${plural(size, noun)})`;
        legend.push({ paint: OTHERS_PAINT, label });
    }
    return { legend, paintOf: (/** @type {string} */ name) => paints.get(name) || OTHERS_PAINT };
}

/**
 * @param {Page} page
 * @returns {Colouring}
 */
function colourByUser(page) {
    const ownerOf = (/** @type {Job} */ job) => job.facts.owner || "";
    const jobs = new Set(page.shown.jobs);
    const runs = page.shown.nodes.flatMap(
        node => node.cells.filter(run => run.first < node.usage.cpus.total));
    const ownersOf = (/** @type {Cells} */ { job }) => job && jobs.has(job) ? [ownerOf(job)] : [];
    const cpus = tally(runs, ownersOf, run => run.count);
    const users = categoriesOf(cpus, "CPU", user => ({ user }));
    const paintOf = (/** @type {Job} */ job) => users.paintOf(ownerOf(job));
    /** @param {ClusterNode} node */
    const signsOf = node =>
        Array.from(new Set(node.cells.map(run => run.job && paintOf(run.job).sign))).join("");
    return {
        picture: node => ({ ...pictureOfCells(node, paintOf), text: () => signsOf(node) }),
        legend: [...users.legend, ...legendOfCells(page)],
    };
}

/**
 * Nodes that are in the same partitions look the same.
 * @param {Page} page
 * @returns {Colouring}
 */
function colourByPartition(page) {
    const setOf = (/** @type {ClusterNode} */ node) => node.partitions.join(",") || "(none)";
    const sets = categoriesOf(tally(page.shown.nodes, node => [setOf(node)]), "node",
        partition => /[,(]/.test(partition) ? undefined : { partition });
    return {
        picture: node => {
            const ground = sets.paintOf(setOf(node));
            return { body: { count: 1, ground, stretches: [] }, text: () => ground.sign || "" };
        },
        legend: sets.legend,
    };
}

/**
 * @param {Page} page
 * @returns {Colouring}
 */
function colourByState({ shown }) {
    const hasUnknown = shown.nodes.some(node => node.status === "unknown");
    return {
        picture: ({ status, usage: { cpus } }) => ({
            body: {
                count: cpus.total,
                ground: PAINTS[status] || PAINTS.idle,
                stretches: [{ first: 0, count: cpus.used, paint: PAINTS.used }],
            },
        }),
        legend: [
            { paint: PAINTS.used, label: "busy, filled as far as its CPUs are in use" },
            { paint: PAINTS.idle, label: "idle" },
            ...hasUnknown ? [{ paint: PAINTS.unknown, label: "unknown" }] : [],
        ],
    };
}

/**
 * A node fills with what is free, and shows the free amount.
 * @param {Page} page
 * @param {(usage: Usage) => Amounts} amountsIn
 * @param {boolean} isMemory
 * @returns {Colouring}
 */
function colourByFree({ shown }, amountsIn, isMemory) {
    /** @type {Part[]} */
    const order = ["free", "stranded", "unknown", "unavailable", "used"];
    const paintOf = (/** @type {Part} */ part) => part === "used" ? PAINTS.taken : PAINTS[part];
    const format = isMemory ? formatMemory : formatNumber;
    const total = amountsIn(usageOf(shown.nodes));
    const legend = order.filter(part => partsToTell(total).includes(part))
        .map(part => ({ paint: paintOf(part), label: `${format(total[part])} ${part}` }));
    if (shown.nodes.some(node => amountsIn(node.usage).total === 0))
        legend.push({ paint: PAINTS.absent, label: isMemory ? "size unknown" : "has none" });
    return {
        legend,
        picture: node => {
            const amounts = amountsIn(node.usage);
            const stretches = [];
            let first = 0;
            for (const part of order) {
                stretches.push({ first, count: amounts[part], paint: paintOf(part) });
                first += amounts[part];
            }
            return {
                body: { count: first, ground: PAINTS.absent, stretches, hasCells: !isMemory },
                text: () => amounts.free > 0 ? format(amounts.free) : "",
            };
        },
    };
}

/**
 * The colourings that make sense for this cluster.
 * @param {Cluster} cluster
 * @returns {Offer[]}
 */
function colouringsOf(cluster) {
    const { gpus, memory, gpuTypes } = usageOf(cluster.top.nodes);
    /** @type {(value: string, label: string, amountsIn: (usage: Usage) => Amounts) => Offer} */
    const free = (value, label, amountsIn) => ({
        value,
        label: `free ${label}`,
        make: page => colourByFree(page, amountsIn, value === "memory"),
    });
    const types = gpuTypes.length > 1 ? gpuTypes.map(([type]) => type).filter(Boolean) : [];
    return [
        { value: "job", label: "job", make: colourByJob },
        { value: "user", label: "user", make: colourByUser },
        { value: "partition", label: "partition", make: colourByPartition },
        { value: "state", label: "state", make: colourByState },
        ...gpus.total > 0 ? [free("gpus", "GPUs", usage => usage.gpus)] : [],
        ...types.map(type => free(`gpus:${type}`, `${type} GPUs`,
            usage => new Map(usage.gpuTypes).get(type) || amountsOf([]))),
        ...memory.total > 0 ? [free("memory", "memory", usage => usage.memory)] : [],
    ];
}

/**
 * The colouring that the viewer has chosen, or else the default for the number of nodes.
 * @param {Page} page
 * @param {number} nodeCount
 */
export function colouringFor(page, nodeCount) {
    const offered = colouringsOf(page.cluster);
    const byValue = new Map(offered.map(each => [each.value, each]));
    const fallback = nodeCount > MAX_NODES_BY_JOB ? "state" : "job";
    const [{ value, make }] = lookUpAll(byValue, [chosen(page.address, "colour"), fallback]);
    return { value, offered, ...make(page) };
}
