// SPDX-License-Identifier: GPL-2.0-or-later
// What lies around the window of both views: the path, the controls and the legend.

import { all, byId, controlOf, element, fill, showOptions } from "../util/dom.js";
import { linkTo, looksAhead, needsNames, scopeOf, zoomTo } from "../data/address.js";
import { NODE_STATUSES, cablesAbove, hasBlocks, pathTo } from "../data/cluster.js";
import { formatUse, usageOf } from "../data/usage.js";
import { choose, currentPage } from "../state.js";
import { describeCable } from "../view/details.js";
import { freeNodesOf } from "./frames.js";
import { PAINTS, paintRings, painterFor, writeSign } from "./paint.js";
import { hasSign } from "./tiles.js";

const SWATCH_SIDE = 16;

/** The space within the window. If the window has a greatest height, it shrinks to its content. */
export function windowSize() {
    const frame = byId("window");
    const { maxHeight } = getComputedStyle(frame);
    return { width: frame.clientWidth, height: parseFloat(maxHeight) || frame.clientHeight };
}

/**
 * Call this before painting, or the canvas of earlier, higher content keeps the window scrolled.
 * @param {number} height  Of all that is in the window.
 */
export function limitScrolling(height) {
    const frame = byId("window");
    if (frame.scrollTop > 0)
        frame.scrollTop = Math.min(frame.scrollTop, height - frame.clientHeight);
}

/**
 * @param {Cluster} cluster
 * @param {Box} scope
 */
function showPath(cluster, scope) {
    const steps = pathTo(scope).map(box => {
        const isLink = box.nodes.length > scope.nodes.length;
        return isLink ? linkTo(zoomTo(box, cluster), box.name) : element("b", box.name);
    });
    const { cpus } = usageOf(scope.nodes);
    const notes = [];
    if (cpus.total > 0)
        notes.push(element("span.percent", `${formatUse(cpus)} of CPUs in use`));
    if (hasBlocks(cluster)) // this note also explains the count on each block
        notes.push(element("span.percent", "whole nodes free: ", freeNodesOf(scope, true)));
    fill(byId("path"), [...steps, ...notes.flatMap(note => [" ", note])]);
}

/**
 * The box that is zoomed into has no frame to bear a mark, so its faulty uplinks are told in words.
 * @param {Box} scope
 */
function showUplinks(scope) {
    const cables = cablesAbove(scope);
    const items = cables.map(each => element("li.cable", element("i"), describeCable(each)));
    fill(byId("uplinks"), items);
    byId("uplinks").hidden = cables.length === 0;
}

/**
 * @param {Page} page
 * @param {ChosenColouring} colouring
 */
export function showBar(page, colouring) {
    const scope = scopeOf(page);
    const view = looksAhead(page.address) ? "ahead" : "";
    const options = colouring.offered.map(({ value, label }) => new Option(label, value));
    showOptions("colour", options, colouring.value);
    /** @type {HTMLInputElement} */ (byId("names")).checked = needsNames(page.address);
    for (const button of all("#views button"))
        button.setAttribute("aria-pressed", String(button.dataset.view === view));
    showPath(page.cluster, scope);
    showUplinks(scope);
}

/** @param {Paint} paint */
function swatchOf(paint) {
    const canvas = document.createElement("canvas");
    const painter = painterFor(canvas, SWATCH_SIDE, SWATCH_SIDE);
    const area = { x: 0, y: 0, width: SWATCH_SIDE, height: SWATCH_SIDE };
    painter.paint(area, paint);
    if (paint.outline)
        paintRings(painter, [area], -1.5, 3, paint.outline);
    writeSign(painter, area, paint);
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", [paint.sign, paint.texture].filter(Boolean).join(", "));
    return canvas;
}

/**
 * The signs that every colouring has, as far as the nodes have such signs.
 * @param {ClusterNode[]} nodes
 * @returns {LegendEntry[]}
 */
export function legendOfSigns(nodes) {
    const statuses = new Set(nodes.filter(hasSign).map(node => node.status));
    const entries = NODE_STATUSES
        .filter(status => statuses.has(status))
        .map(status => ({
            paint: { ...PAINTS[status], texture: undefined },
            label: status,
            choices: { state: status },
        }));
    const boxes = Array.from(new Set(nodes.map(node => node.box)));
    const hasCables = nodes.some(node => node.cables.length > 0) ||
        boxes.some(box => cablesAbove(box).length > 0);
    return hasCables ? [...entries, { paint: PAINTS.cable, label: "faulty cable" }] : entries;
}

/** @param {LegendEntry[]} entries */
export function showLegend(entries) {
    fill(byId("legend"), entries.map(({ paint, label, choices }) => {
        if (!choices)
            return element("li", swatchOf(paint), label);
        const link = linkTo(choices, swatchOf(paint), label);
        link.tabIndex = -1; // by keyboard, the filters do the same
        return element("li", link);
    }));
}

export function zoomOut() {
    const page = currentPage();
    const scope = scopeOf(page);
    const outer = pathTo(scope).filter(box => box.nodes.length > scope.nodes.length).pop();
    if (outer)
        choose(zoomTo(outer, page.cluster));
}

/**
 * Zoom in by one level, towards a node.
 * @param {ClusterNode} node
 */
export function zoomIn(node) {
    const scope = scopeOf(currentPage());
    const next = pathTo(node.box).find(box => box.parent === scope);
    if (next)
        choose({ switch: next.name });
}

export function listenToBar() {
    for (const button of all("#views button"))
        button.onclick = () => choose({ view: button.dataset.view || "" });
    for (const key of ["colour", "hours"])
        byId(key).onchange = () => choose({ [key]: controlOf(key).value });
    byId("names").onchange = () => {
        choose({ names: /** @type {HTMLInputElement} */ (byId("names")).checked ? "true" : "" });
    };
}
