// SPDX-License-Identifier: GPL-2.0-or-later
// The page's address after the "#". It keeps the viewer's choices, so that a link shows the same.

import { anchor } from "../util/dom.js";

const SECTIONS = ["map", "jobs", "trouble", "cables", "reservations"];

/**
 * Besides "#job=j4105&sort=User" there are short forms, such as "#j4105" and "#n-node8". Those are
 * ids of elements, and so work in the page without a script too.
 * @param {string} hash
 * @returns {Address}
 */
export function addressOf(hash) {
    const text = hash.slice(1);
    if (text.includes("="))
        return new URLSearchParams(text);
    if (text.startsWith("n-"))
        return new URLSearchParams({ node: text });
    if (text.startsWith("j") && !sectionOf(hash))
        return new URLSearchParams(`job=${text.replace(/\+/g, "%2B")}`);
    return new URLSearchParams();
}

/** @param {string} hash */
export function sectionOf(hash) {
    return SECTIONS.find(id => hash === `#${id}`);
}

/**
 * @param {Address} address
 * @param {string} key
 */
export function chosen(address, key) {
    return address.get(key) || "";
}

/**
 * @param {Address} a
 * @param {Address} b
 * @param {string[]} keys
 */
export function haveSame(a, b, keys) {
    return keys.every(key => a.get(key) === b.get(key));
}

/**
 * The box that is zoomed into. A box that holds just one other box gives way to the inner box.
 * @param {Page} page
 */
export function scopeOf({ cluster, address }) {
    let scope = cluster.boxes.get(chosen(address, "switch")) || cluster.top;
    while (scope.children.length === 1)
        scope = scope.children[0];
    return scope;
}

/** @param {Page} page */
export function selectedJob({ cluster, address }) {
    return cluster.jobs.get(chosen(address, "job"));
}

/** @param {Page} page */
export function selectedNode({ cluster, address }) {
    return cluster.nodes.get(chosen(address, "node"));
}

/** @param {Address} address */
export function needsNames(address) {
    return chosen(address, "names") === "true";
}

/** @param {Address} address */
export function looksAhead(address) {
    return chosen(address, "view") === "ahead";
}

/**
 * The choice that zooms into a box. A box around all nodes needs no zoom.
 * @param {Box} box
 * @param {Cluster} cluster
 * @returns {Choices}
 */
export function zoomTo(box, cluster) {
    return { switch: box.nodes.length < cluster.nodes.size ? box.name : "" };
}

/**
 * A link that adds the choices to the address.
 * @param {Choices} choices
 * @param {...Content} children
 */
export function linkTo(choices, ...children) {
    return anchor(String(new URLSearchParams(choices)), ...children);
}
