// SPDX-License-Identifier: GPL-2.0-or-later
// How many CPUs of a set of nodes are taken, and by what, in each slice of the time shown.

import { clamp, valueFor } from "../util/collections.js";
import { capacityOf } from "../data/bars.js";

export const SLICES = 288;

/** The kinds of a load, as they are stacked from the bottom up. What is left above is free. */
export const LOAD_KINDS =
    ["unavailable", "unknown", "unlisted", "others", "running", "stranded", "planned", "reserved"];

/**
 * All that is out of service is one kind, and so are the jobs that the filters do not ask for.
 * @param {Bar} bar
 * @param {(job: Job) => boolean} isWanted
 */
function kindOf({ kind, job }, isWanted) {
    if (job && !isWanted(job))
        return "others";
    return LOAD_KINDS.includes(kind) ? kind : "unavailable";
}

/**
 * Where bars that take the whole node overlap, only the uppermost counts.
 * @param {Bar[]} bars
 * @returns {Bar[]}
 */
function uppermost(bars) {
    if (bars.length < 2)
        return bars;
    const times = Array.from(new Set(bars.flatMap(bar => [bar.from, bar.until])));
    times.sort((a, b) => a - b);
    return times.slice(1).flatMap((until, i) => bars
        .filter(bar => bar.from <= times[i] && bar.until >= until)
        .slice(-1)
        .map(bar => ({ ...bar, from: times[i], until })));
}

/**
 * @param {ClusterNode[]} nodes
 * @param {(node: ClusterNode) => Bar[]} barsOn
 * @param {number} seconds  The time shown.
 * @param {(job: Job) => boolean} isWanted
 * @returns {Load}
 */
export function loadOf(nodes, barsOn, seconds, isWanted) {
    /** @type {Load} Until the last loop, each slice holds the change since the slice before. */
    const load = { cpus: 0, kinds: new Map() };
    const sliceOf = (/** @type {number} */ time) =>
        clamp(Math.ceil(SLICES * time / seconds), 0, SLICES);
    /** @type {(kind: string, from: number, until: number, cpus: number) => void} */
    const add = (kind, from, until, cpus) => {
        const changes = valueFor(load.kinds, kind, () => new Float64Array(SLICES + 1));
        changes[sliceOf(from)] += cpus;
        changes[sliceOf(Math.max(from, until))] -= cpus;
    };
    for (const node of nodes) {
        const bars = barsOn(node);
        const cpus = Math.max(node.usage.cpus.total, 1);
        const scale = cpus / capacityOf(node, bars);
        const shares = bars.filter(bar => bar.cpus > 0);
        load.cpus += cpus;
        for (const bar of shares)
            add(kindOf(bar, isWanted), bar.from, bar.until, scale * bar.cpus);
        for (const bar of uppermost(bars.filter(each => each.cpus === 0))) {
            const kind = kindOf(bar, isWanted);
            add(kind, bar.from, bar.until, cpus);
            for (const share of shares)
                add(kind, bar.from, Math.min(bar.until, share.until), -scale * share.cpus);
        }
    }
    for (const slices of load.kinds.values()) {
        for (let i = 1; i < SLICES; i++)
            slices[i] += slices[i - 1];
    }
    return load;
}

/**
 * @param {Load[]} loads
 * @returns {Load}
 */
export function sumOfLoads(loads) {
    /** @type {Load} */
    const sum = { cpus: 0, kinds: new Map() };
    for (const load of loads) {
        sum.cpus += load.cpus;
        for (const [kind, slices] of load.kinds) {
            const total = valueFor(sum.kinds, kind, () => new Float64Array(SLICES + 1));
            for (let i = 0; i < SLICES; i++)
                total[i] += slices[i];
        }
    }
    return sum;
}

/**
 * The CPUs of each kind in a slice: the free CPUs, and then the stack from the top down.
 * @param {Load} load
 * @param {number} slice
 * @returns {[string, number][]}
 */
export function loadAt({ cpus, kinds }, slice) {
    /** @type {[string, number][]} */
    const taken = LOAD_KINDS.map(kind => [kind, Math.round((kinds.get(kind) || [])[slice] || 0)]);
    const free = cpus - taken.reduce((sum, [, count]) => sum + count, 0);
    return [["free", Math.max(free, 0)], ...taken.filter(([, count]) => count > 0).reverse()];
}
