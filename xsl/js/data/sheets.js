// SPDX-License-Identifier: GPL-2.0-or-later
// The sheets of the digest, which the page holds as hidden text.

import { itemsOf } from "../util/collections.js";
import { byId } from "../util/dom.js";

/**
 * @param {string} name
 * @returns {Facts[]}
 */
export function readSheet(name) {
    const lines = String(byId(`sheet-${name}`).textContent).split("\n");
    const keys = String(lines.shift()).split("\t");
    return lines.map(line => {
        /** @type {Facts} */
        const facts = {};
        line.split("\t").forEach((value, column) => {
            if (value)
                facts[keys[column]] = value;
        });
        return facts;
    });
}

/**
 * The entries in a value of the form "1 2 name,3 4 name".
 * @param {string | undefined} value
 * @param {number} count  How many numbers come before each name.
 */
export function readEntries(value, count) {
    return itemsOf(value).map(entry => {
        const words = entry.split(" ");
        return { numbers: words.slice(0, count).map(Number), name: words.slice(count).join(" ") };
    });
}
