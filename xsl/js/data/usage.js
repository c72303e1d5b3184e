// SPDX-License-Identifier: GPL-2.0-or-later
// What is used and what is free, on a node or on any set of nodes. doc/tree.md has the terms.

import { itemsOf, remembered, valueFor } from "../util/collections.js";
import { compareNaturally, formatMemory, formatNumber, percentOf } from "../util/format.js";
import { readEntries } from "./sheets.js";

/** @type {Part[]} */
export const PARTS = ["used", "free", "stranded", "unavailable", "unknown"];

/**
 * @param {number[]} numbers  In the order of PARTS.
 * @returns {Amounts}
 */
function amountsOf([used = 0, free = 0, stranded = 0, unavailable = 0, unknown = 0]) {
    const total = used + free + stranded + unavailable + unknown;
    return { total, used, free, stranded, unavailable, unknown };
}

/**
 * @param {Facts} facts  A node's facts.
 * @returns {Usage}
 */
export function readUsage(facts) {
    const read = (/** @type {string} */ key) => amountsOf(itemsOf(facts[key], " ").map(Number));
    return {
        cpus: read("cpu_use"),
        gpus: read("gpu_use"),
        memory: read("memory_use"),
        gpuTypes: readEntries(facts.gpu_types, PARTS.length)
            .map(({ numbers, name }) => [name, amountsOf(numbers)]),
    };
}

/**
 * @param {Amounts} sum
 * @param {Amounts} amounts
 */
function addAmounts(sum, amounts) {
    sum.total += amounts.total;
    sum.used += amounts.used;
    sum.free += amounts.free;
    sum.stranded += amounts.stranded;
    sum.unavailable += amounts.unavailable;
    sum.unknown += amounts.unknown;
}

/**
 * @param {ClusterNode[]} nodes
 * @returns {Usage}
 */
function sumUsage(nodes) {
    const sum = { cpus: amountsOf([]), gpus: amountsOf([]), memory: amountsOf([]) };
    /** @type {Map<string, Amounts>} */
    const types = new Map();
    for (const { usage } of nodes) {
        addAmounts(sum.cpus, usage.cpus);
        addAmounts(sum.gpus, usage.gpus);
        addAmounts(sum.memory, usage.memory);
        for (const [type, amounts] of usage.gpuTypes)
            addAmounts(valueFor(types, type, () => amountsOf([])), amounts);
    }
    return { ...sum, gpuTypes: Array.from(types).sort(([a], [b]) => compareNaturally(a, b)) };
}

/** @type {(nodes: ClusterNode[]) => Usage} */
export const usageOf = remembered(sumUsage);

/**
 * The parts to mention: all that are above 0, and "0 free" unless an unknown part may be free.
 * @param {Amounts} amounts
 */
export function partsToTell(amounts) {
    const tellsFree = amounts.total > 0 && amounts.unknown === 0;
    return PARTS.filter(part => amounts[part] > 0 || (part === "free" && tellsFree));
}

/**
 * The share that is in use: "67%", or "≥67%" if more may be in use.
 * @param {Amounts} amounts
 */
export function formatUse({ used, unknown, total }) {
    if (unknown > 0 && used === 0)
        return "?%";
    return `${unknown > 0 ? "≥" : ""}${percentOf(used, total)}%`;
}

/**
 * "8 in all, 4 used, 2 free, 2 stranded".
 * @param {Amounts} amounts
 * @param {(amount: number) => string} format
 */
function describeAmounts(amounts, format = formatNumber) {
    const parts = partsToTell(amounts).map(part => `${format(amounts[part])} ${part}`);
    return `${format(amounts.total)} in all, ${parts.join(", ")}`;
}

/**
 * A label and a text for each resource of which the nodes have any.
 * @param {Usage} usage
 * @returns {[string, string][]}
 */
export function describeUsage({ cpus, memory, gpuTypes }) {
    /** @type {[string, Amounts][]} */
    const resources = [["CPUs", cpus]];
    gpuTypes.forEach(([type, amounts]) => resources.push([`${type} GPUs`.trim(), amounts]));
    resources.push(["Memory", memory]);
    return resources.filter(([, amounts]) => amounts.total > 0).map(([label, amounts]) =>
        [label, describeAmounts(amounts, amounts === memory ? formatMemory : formatNumber)]);
}

/**
 * For each type of GPU, the most that are free on any one of the nodes.
 * @param {ClusterNode[]} nodes
 */
export function mostFreeGpus(nodes) {
    /** @type {Map<string, number>} */
    const most = new Map();
    for (const node of nodes) {
        for (const [type, { free }] of node.usage.gpuTypes)
            most.set(type, Math.max(most.get(type) || 0, free));
    }
    return most;
}

/**
 * @param {Usage} usage
 * @param {string} type
 */
export function gpusOfType({ gpuTypes }, type) {
    const [, amounts] = gpuTypes.find(([each]) => each === type) || [type, amountsOf([])];
    return amounts;
}
