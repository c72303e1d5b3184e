// SPDX-License-Identifier: GPL-2.0-or-later
// The waiting tasks of an array, which are one job with a label such as "7_[4-20:2,25%6]".

import { itemsOf } from "../util/collections.js";

/** @param {string} label */
function taskRanges(label) {
    const [, list] = label.match(/_\[([^%\]]*)/) || [];
    return itemsOf(list).map(range => {
        const [first, last, step] = range.split(/[-:]/).map(Number);
        return { first, last: last || first, step: step || 1 };
    });
}

/**
 * How many waiting tasks of an array the job stands for; 1 for any other job.
 * @param {Job} job
 */
export function taskCount(job) {
    const sizes = taskRanges(job.facts.step).map(
        ({ first, last, step }) => Math.floor((last - first) / step) + 1);
    return sizes.reduce((sum, size) => sum + size, 0) || 1;
}

/**
 * @param {string} label
 * @param {string} task  "7_8"
 */
export function hasTask(label, task) {
    const [array, text] = task.split("_");
    const number = text ? Number(text) : NaN;
    const ranges = label.startsWith(`${array}_[`) ? taskRanges(label) : [];
    return ranges.some(({ first, last, step }) =>
        number >= first && number <= last && (number - first) % step === 0);
}
