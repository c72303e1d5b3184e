/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// What the viewer has chosen. The address keeps it after the "#", so that a link shows the same.
/* global anchor */
/* exported viewOf, sectionOf, chosen, haveSame, choose, toggleSelection, linkTo */

/**
 * The keys are job, node, find, partition, user, state, switch, colour, names, sort and descending.
 * @typedef {URLSearchParams} View
 */

/** @typedef {Record<string, string>} Choices  Keys of a view; "" takes one away. */

const SECTIONS = ["map", "jobs", "trouble", "cables", "reservations"];

/**
 * The short forms name an element of the page as it is without a script.
 * @param {string} hash
 * @returns {View}
 */
function viewOf(hash) {
    const text = hash.slice(1);
    if (text.includes("="))
        return new URLSearchParams(text);
    if (text.startsWith("n-"))
        return new URLSearchParams({ node: text });
    return new URLSearchParams(text.startsWith("j") && !sectionOf(hash) ? { job: text } : {});
}

/** @param {string} hash */
function sectionOf(hash) {
    return SECTIONS.find(id => hash === `#${id}`);
}

/**
 * @param {View} view
 * @param {string} key
 */
function chosen(view, key) {
    return view.get(key) || "";
}

/**
 * @param {View} a
 * @param {View} b
 * @param {string[]} keys
 */
function haveSame(a, b, keys) {
    return keys.every(key => a.get(key) === b.get(key));
}

/**
 * Change the view, and tell the page by a "choice" event.
 * @param {Choices} choices
 * @param {boolean} isStep  Whether Back undoes it.
 */
function choose(choices, isStep = true) {
    const view = viewOf(location.hash);
    const before = String(view);
    for (const [key, value] of Object.entries(choices)) {
        if (value)
            view.set(key, value);
        else
            view.delete(key);
    }
    if (isStep && String(view) !== before)
        history.pushState(null, "", `#${view}`);
    else
        history.replaceState(null, "", `#${view}`);
    window.dispatchEvent(new Event("choice"));
}

/**
 * Select these, or let go of them if they are selected.
 * @param {View} view
 * @param {Job | undefined} job
 * @param {ClusterNode | undefined} node
 */
function toggleSelection(view, job, node) {
    const choices = { job: job ? job.id : "", node: node ? node.id : "" };
    const isAgain = choices.job === chosen(view, "job") && choices.node === chosen(view, "node");
    choose(isAgain ? { job: "", node: "" } : choices);
}

/**
 * A click on it adds the choices to the view.
 * @param {Choices} choices
 * @param {...Content} children
 */
function linkTo(choices, ...children) {
    return anchor(String(new URLSearchParams(choices)), ...children);
}
/*]]>*/
