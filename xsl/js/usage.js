/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// What is used and what is free, on a node or on any set of nodes. doc/tree.md has the terms.
/* global itemsOf, remembered, valueFor, compareNaturally, formatMemory, formatNumber, percentOf,
   readEntries */
/* exported PARTS, amountsOf, readUsage, usageOf, partsToTell, formatUse, describeUsage */

/**
 * Only a page that xsltproc has made has "unused", in place of free, stranded and unavailable.
 * @typedef {"used" | "free" | "stranded" | "unavailable" | "unknown" | "unused"} Part
 */
/** @typedef {Record<Part | "total", number>} Amounts */
/**
 * @typedef {object} Usage
 * @property {Amounts} cpus
 * @property {Amounts} gpus
 * @property {Amounts} memory  In MiB.
 * @property {[string, Amounts][]} gpuTypes  GPUs without a type have the name "".
 */

/** @type {Part[]} */
const PARTS = ["used", "free", "stranded", "unavailable", "unknown", "unused"];
const PARTS_OF_A_TYPE = 5;

/**
 * @param {number[]} numbers  In the order of PARTS.
 * @returns {Amounts}
 */
function amountsOf([used = 0, free = 0, stranded = 0, unavailable = 0, unknown = 0, unused = 0]) {
    const total = used + free + stranded + unavailable + unknown + unused;
    return { total, used, free, stranded, unavailable, unknown, unused };
}

/**
 * @param {Facts} facts  Of a node.
 * @returns {Usage}
 */
function readUsage(facts) {
    const read = (/** @type {string} */ key) => amountsOf(itemsOf(facts[key], " ").map(Number));
    return {
        cpus: read("cpu_use"),
        gpus: read("gpu_use"),
        memory: read("memory_use"),
        gpuTypes: readEntries(facts.gpu_types, PARTS_OF_A_TYPE)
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
    sum.unused += amounts.unused;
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
const usageOf = remembered(sumUsage);

/**
 * The parts that are worth a word. "0 free" is, unless some may be free that are not known to be.
 * @param {Amounts} amounts
 */
function partsToTell(amounts) {
    const tellsFree = amounts.total > 0 && amounts.unknown + amounts.unused === 0;
    return PARTS.filter(part => amounts[part] > 0 || (part === "free" && tellsFree));
}

/**
 * The share that is in use: "67%", or "≥67%" if more may be.
 * @param {Amounts} amounts
 */
function formatUse({ used, unknown, total }) {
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
 * A label and a text for each resource that there is.
 * @param {Usage} usage
 * @returns {[string, string][]}
 */
function describeUsage({ cpus, gpus, memory, gpuTypes }) {
    /** @type {[string, Amounts][]} */
    const types = gpuTypes.length > 0 ? gpuTypes : [["", gpus]];
    /** @type {[string, Amounts][]} */
    const resources = [["CPUs", cpus]];
    types.forEach(([type, amounts]) => resources.push([`${type} GPUs`.trim(), amounts]));
    resources.push(["Memory", memory]);
    return resources.filter(([, amounts]) => amounts.total > 0).map(([label, amounts]) =>
        [label, describeAmounts(amounts, amounts === memory ? formatMemory : formatNumber)]);
}
/*]]>*/
