// SPDX-License-Identifier: GPL-2.0-or-later
// Slurm's host lists: "login,r[1-2]n[01-16,20]".

const MAX_LISTED_HOSTS = 250000; // as many as a cluster may have

/**
 * The pieces of a name: text, the ranges in a bracket, text, and so on.
 * @param {string} item  "r[1-2]n[01-16]"
 */
function splitAtBrackets(item) {
    return item.split(/\[(\d+(?:-\d+)?(?:,\d+(?:-\d+)?)*)\]/);
}

/** @param {string} ranges  "01-16,20" */
function parseRanges(ranges) {
    return ranges.split(",").map(range => {
        const [first, last = first] = range.split("-");
        return { first: Number(first), last: Number(last), width: first.length };
    });
}

/**
 * The names in a list, in order; null if there are too many. A bracket without ranges stays text.
 * @param {string | undefined} list
 */
export function expandHosts(list = "") {
    /** @type {string[]} */
    const hosts = [];
    for (const item of list.match(/(?:\[[^[\]]*\]|[^,])+/g) || []) {
        const [start, ...rest] = splitAtBrackets(item);
        let names = [start];
        for (let i = 0; i < rest.length; i += 2) {
            const ranges = parseRanges(rest[i]);
            const count = ranges.reduce((sum, range) => sum + sizeOfRange(range), 0);
            const total = hosts.length + Math.max(names.length, 1) * count;
            if (Number.isNaN(total) || total > MAX_LISTED_HOSTS)
                return null;
            const endings = ranges.flatMap(numbersOfRange).map(number => number + rest[i + 1]);
            names = names.flatMap(name => endings.map(ending => name + ending));
        }
        names.forEach(name => hosts.push(name));
    }
    return hosts;
}

/** @param {{first: number, last: number}} range */
function sizeOfRange({ first, last }) {
    return Math.max(last - first + 1, 0);
}

/** @param {{first: number, last: number, width: number}} range */
function numbersOfRange(range) {
    const length = sizeOfRange(range);
    return Array.from({ length }, (_, i) => String(range.first + i).padStart(range.width, "0"));
}

/**
 * The first name in a list, without the cost of expanding the list.
 * @param {string} list
 */
export function firstHost(list) {
    return list.replace(/\[(\d+)[^\]]*\]/g, "$1").split(",")[0];
}
