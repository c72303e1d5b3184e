// SPDX-License-Identifier: GPL-2.0-or-later
// The ways to colour the nodes.

import { isWithin, lookUpAll, remembered, tally, valueFor } from "../util/collections.js";
import { compareNaturally, formatMemory, formatNumber, plural } from "../util/format.js";
import { chosen, looksAhead, selectedJob } from "../data/address.js";
import { rulingsOf } from "../data/answers.js";
import { PARTS, gpusOfType, partsToTell, usageOf } from "../data/usage.js";
import { CATEGORY_PAINTS, OTHERS_PAINT, PAINTS } from "./paint.js";

/** @typedef {{value: string, label: string, make: (page: Page) => Colouring}} Offer */

// Among more nodes, the colours of jobs are noise that hides the faults.
const MAX_NODES_BY_JOB = 500;
const COLOURINGS_AHEAD = ["job", "user", "state"];

/** @param {ClusterNode} node */
function groundOf(node) {
    return node.status === "busy" ? PAINTS.idle : PAINTS[node.status];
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
    const paints = new Set([...jobless.map(paintOfHolder), ...shown.nodes.map(groundOf)]);
    const entries = [
        { paint: PAINTS.idle, label: "free" },
        { paint: PAINTS.unlisted, label: "a job that is not listed" },
        ...["stranded", "unavailable", "unknown"].map(label => ({ paint: PAINTS[label], label })),
    ];
    return entries.filter(entry => paints.has(entry.paint));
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
        ofJobs: { paintOf, legend },
    };
}

/**
 * A paint for each of the cluster's largest users or partitions, whatever the filters and the zoom
 * leave. The paints are dealt out in order of name, so that a change of sizes does not swap them.
 * @param {Map<string, number>} sizes
 */
function dealPaints(sizes) {
    const ranked = Array.from(sizes).sort(([, a], [, b]) => b - a).map(([name]) => name);
    const largest = ranked.slice(0, CATEGORY_PAINTS.length).sort(compareNaturally);
    return new Map(largest.map((name, i) => [name, CATEGORY_PAINTS[i]]));
}

/**
 * @param {Map<string, Paint>} paints
 * @param {Map<string, number>} sizes  Of the users or partitions that are shown.
 * @param {string} noun
 * @param {(name: string) => Choices | undefined} choicesOf
 */
function categoriesOf(paints, sizes, noun, choicesOf) {
    const rest = Array.from(sizes).filter(([name]) => !paints.has(name));
    /** @type {LegendEntry[]} */
    const legend = Array.from(paints).filter(([name]) => sizes.has(name)).map(([name, paint]) => ({
        paint,
        label: `${name || "unknown"} (${plural(sizes.get(name) || 0, noun)})`,
        choices: choicesOf(name),
    }));
    if (rest.length > 0) {
        const size = rest.reduce((sum, [, each]) => sum + each, 0);
        const label = `${plural(rest.length, "other")} (${plural(size, noun)})`;
        legend.push({ paint: OTHERS_PAINT, label });
    }
    return { legend, paintOf: (/** @type {string} */ name) => paints.get(name) || OTHERS_PAINT };
}

/** @param {Job} job */
function ownerOf(job) {
    return job.facts.owner || "";
}

/**
 * @param {ClusterNode[]} nodes
 * @param {Set<Job>} jobs
 */
function cpusByUser(nodes, jobs) {
    const runs = nodes.flatMap(node => node.cells.filter(run => run.first < node.usage.cpus.total));
    return tally(runs, ({ job }) => job && jobs.has(job) ? [ownerOf(job)] : [], run => run.count);
}

/** @type {(cluster: Cluster) => Map<string, Paint>} */
const paintsOfUsers =
    remembered(({ top, jobs }) => dealPaints(cpusByUser(top.nodes, new Set(jobs.values()))));

/**
 * @param {Page} page
 * @returns {Colouring}
 */
function colourByUser(page) {
    const cpus = cpusByUser(page.shown.nodes, new Set(page.shown.jobs));
    const users = categoriesOf(paintsOfUsers(page.cluster), cpus, "CPU", user => ({ user }));
    const paintOf = (/** @type {Job} */ job) => users.paintOf(ownerOf(job));
    /** @param {ClusterNode} node */
    const signsOf = node =>
        Array.from(new Set(node.cells.map(run => run.job && paintOf(run.job).sign))).join("");
    return {
        picture: node => ({ ...pictureOfCells(node, paintOf), text: () => signsOf(node) }),
        legend: [...users.legend, ...legendOfCells(page)],
        ofJobs: { paintOf, legend: users.legend },
    };
}

/**
 * A node all in one paint, with that paint's letter.
 * @param {Paint} ground
 * @returns {Picture}
 */
function plainPicture(ground) {
    return { body: { count: 1, ground, stretches: [] }, text: () => ground.sign || "" };
}

/**
 * Nodes that are in the same partitions look the same.
 * @param {Page} page
 * @returns {Colouring}
 */
function colourByPartition(page) {
    const setOf = (/** @type {ClusterNode} */ node) => node.partitions.join(",") || "(none)";
    const sizesIn = (/** @type {ClusterNode[]} */ nodes) => tally(nodes, node => [setOf(node)]);
    const paints = dealPaints(sizesIn(page.cluster.top.nodes));
    const sets = categoriesOf(paints, sizesIn(page.shown.nodes), "node",
        partition => /[,(]/.test(partition) ? undefined : { partition });
    return { picture: node => plainPicture(sets.paintOf(setOf(node))), legend: sets.legend };
}

/**
 * Each reason for which fit rules nodes out has a paint, and the nodes with room look free.
 * @param {Cluster} cluster
 * @param {Job} job
 * @returns {Colouring}
 */
function colourByAnswer(cluster, job) {
    /** @type {Map<ClusterNode, Paint>} */
    const paints = new Map();
    const legend = rulingsOf(cluster, job).map(({ hasRoom, label, nodes }, i) => {
        const paint = hasRoom ? PAINTS.free : CATEGORY_PAINTS[i] || OTHERS_PAINT;
        nodes.forEach(node => paints.set(node, paint));
        return { paint, label };
    });
    if (paints.size < cluster.nodes.size)
        legend.push({ paint: PAINTS.absent, label: "other nodes" });
    const picture = (/** @type {ClusterNode} */ node) =>
        plainPicture(paints.get(node) || PAINTS.absent);
    return { picture, legend, explained: job };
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
        ofJobs: { paintOf: () => PAINTS.used, legend: [{ paint: PAINTS.used, label: "running" }] },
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
    /**
     * @param {string} value
     * @param {string} label
     * @param {(usage: Usage) => Amounts} amountsIn
     * @param {string} [gpuType]
     * @returns {Offer}
     */
    const free = (value, label, amountsIn, gpuType) => ({
        value,
        label: `free ${label}`,
        make: page => ({ ...colourByFree(page, amountsIn, value === "memory"), gpuType }),
    });
    const types = gpuTypes.length > 1 ? gpuTypes.map(([type]) => type).filter(Boolean) : [];
    return [
        { value: "job", label: "job", make: colourByJob },
        { value: "user", label: "user", make: colourByUser },
        { value: "partition", label: "partition", make: colourByPartition },
        { value: "state", label: "state", make: colourByState },
        ...gpus.total > 0 ? [free("gpus", "GPUs", usage => usage.gpus)] : [],
        ...types.map(type =>
            free(`gpus:${type}`, `${type} GPUs`, usage => gpusOfType(usage, type), type)),
        ...memory.total > 0 ? [free("memory", "memory", usage => usage.memory)] : [],
    ];
}

/**
 * The colouring for the selected job, if the job waits and fit's answer names nodes.
 * @param {Page} page
 * @returns {Offer[]}
 */
function colouringsOfSelection(page) {
    const job = selectedJob(page);
    if (!job || !job.answer.some(entry => entry.nodelist))
        return [];
    const label = `room for ${job.facts.step}`;
    return [{ value: "room", label, make: ({ cluster }) => colourByAnswer(cluster, job) }];
}

/**
 * The colouring that the viewer has chosen; or else the room for a selected waiting job; or else
 * the default for the size of the cluster.
 * @param {Page} page
 * @returns {ChosenColouring}
 */
export function colouringFor(page) {
    const offered = [...colouringsOfSelection(page), ...colouringsOf(page.cluster)]
        .filter(({ value }) => !looksAhead(page.address) || COLOURINGS_AHEAD.includes(value));
    const byValue = new Map(offered.map(each => [each.value, each]));
    const fallback = page.cluster.nodes.size > MAX_NODES_BY_JOB ? "state" : "job";
    const preferred = [chosen(page.address, "colour"), "room", fallback];
    const [{ value, make }] = lookUpAll(byValue, preferred);
    return { value, offered, ...make(page) };
}
