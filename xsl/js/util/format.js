// SPDX-License-Identifier: GPL-2.0-or-later
// Numbers, sizes and times in words.

import { clamp } from "./collections.js";

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
export const compareNaturally = new Intl.Collator("en", { numeric: true }).compare;

/** @param {number} number */
export function formatNumber(number) {
    return NUMBERS.format(number);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
    return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A size with its unit, and with a decimal only below 100: "62.5 GiB", "500 GiB".
 * @param {number} mib
 */
export function formatMemory(mib) {
    const units = ["MiB", "GiB", "TiB", "PiB"];
    let size = mib;
    for (; size >= 1024 && units.length > 1; size /= 1024)
        units.shift();
    return mib === 0 ? "0" : `${formatNumber(size < 100 ? size : Math.round(size))}\xa0${units[0]}`;
}

/**
 * A duration in its two largest units: "3 d 4 h".
 * @param {number} seconds
 */
export function formatDuration(seconds) {
    const minutes = Math.floor(seconds / 60);
    const hours = Math.floor(minutes / 60);
    if (hours >= 24)
        return `${Math.floor(hours / 24)} d ${hours % 24} h`.replace(" 0 h", "");
    if (hours > 0)
        return `${hours} h ${minutes % 60} min`.replace(" 0 min", "");
    return minutes > 0 ? `${minutes} min` : `${Math.floor(seconds)} s`;
}

/**
 * A duration as hours and minutes: "36:00".
 * @param {number} seconds
 */
export function formatHours(seconds) {
    const minutes = Math.floor(seconds / 60);
    return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

/**
 * A date and time, without its seconds and without what it shares with the present day.
 * @param {string} date  "2026-03-10 14:30:00"
 * @param {string} now
 */
export function formatShortDate(date, now) {
    if (date.slice(0, 10) === now.slice(0, 10))
        return date.slice(11, 16);
    return date.slice(0, 4) === now.slice(0, 4) ? date.slice(5, 16) : date.slice(0, 10);
}

/**
 * A whole percentage, which is 0 or 100 only if that is exact.
 * @param {number} part
 * @param {number} whole
 */
export function percentOf(part, whole) {
    if (part === 0)
        return 0;
    return part === whole ? 100 : clamp(Math.round(100 * part / whole), 1, 99);
}

/** @param {string} word */
export function capitalized(word) {
    return word[0].toUpperCase() + word.slice(1);
}

/**
 * The start that two names share, up to the number in which they differ.
 * @param {string} name
 * @param {string} other
 */
export function commonStart(name, other) {
    let length = 0;
    while (length < name.length && name[length] === other[length])
        length++;
    return name.slice(0, length).replace(/\d+$/, "");
}
