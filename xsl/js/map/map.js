// SPDX-License-Identifier: GPL-2.0-or-later
// The map: one box of the cluster, laid out for its window and painted, with path and legend.

import { byId, element, fill, showOptions } from "../util/dom.js";
import { chosen, linkTo, zoomTo } from "../data/address.js";
import { NODE_STATUSES, pathTo, switchesOf } from "../data/cluster.js";
import { isFiltered } from "../data/filter.js";
import { formatUse, usageOf } from "../data/usage.js";
import { currentPage, pointedJob } from "../state.js";
import { colouringFor } from "./colourings.js";
import { markFrames, showFrames } from "./frames.js";
import { layOut } from "./layout.js";
import { PAINTS, painterFor, writeSign } from "./paint.js";
import { hasSign, paintTiles } from "./tiles.js";

const PLAN_MARGIN = 4; // for the ring around a node at the edge
const NAME_WIDTHS = { letter: 6.6, most: 150 };
const HEIGHT_SLACK = 48;
const SWATCH_SIDE = 16;

/** @type {WeakMap<Box, {room: Room, layout: Layout}>} */
const layouts = new WeakMap();
/** @type {Drawing} */
let drawing;

export function currentDrawing() {
    return drawing;
}

/**
 * The box that is zoomed into. A box that holds just one other box gives way to the inner box.
 * @param {Page} page
 */
function scopeOf({ cluster, address }) {
    let scope = cluster.boxes.get(chosen(address, "switch")) || cluster.top;
    while (scope.children.length === 1)
        scope = scope.children[0];
    return scope;
}

/**
 * @param {Page} page
 * @param {Box} scope
 */
function showPath({ cluster }, scope) {
    const path = pathTo(scope);
    const steps = path.map(box => {
        const isLink = box.nodes.length > scope.nodes.length;
        return isLink ? linkTo(zoomTo(box, cluster), box.name) : element("b", box.name);
    });
    const { cpus } = usageOf(scope.nodes);
    const use = element("span.percent", `${formatUse(cpus)} of CPUs in use`);
    fill(byId("path"), [...steps, use]);
}

/** @param {Paint} paint */
function swatchOf(paint) {
    const canvas = document.createElement("canvas");
    const painter = painterFor(canvas, SWATCH_SIDE, SWATCH_SIDE);
    const area = { x: 0, y: 0, width: SWATCH_SIDE, height: SWATCH_SIDE };
    painter.paint(area, paint);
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
function legendOfSigns(nodes) {
    const statuses = new Set(nodes.filter(hasSign).map(node => node.status));
    const entries = NODE_STATUSES
        .filter(status => statuses.has(status))
        .map(status => ({
            paint: { ...PAINTS[status], texture: undefined },
            label: status,
            choices: { state: status },
        }));
    const hasCables = nodes.some(node => node.cables.length + node.box.cables.length > 0);
    return hasCables ? [...entries, { paint: PAINTS.cable, label: "faulty cable" }] : entries;
}

/**
 * @param {Colouring} colouring
 * @param {ClusterNode[]} nodes
 */
function showLegend(colouring, nodes) {
    const entries = [...colouring.legend, ...legendOfSigns(nodes)];
    fill(byId("legend"), entries.map(({ paint, label, choices }) => {
        if (!choices)
            return element("li", swatchOf(paint), label);
        const link = linkTo(choices, swatchOf(paint), label);
        link.tabIndex = -1; // by keyboard, the filters do the same
        return element("li", link);
    }));
}

/** @param {Address} address */
function needsNames(address) {
    return chosen(address, "names") === "true";
}

/**
 * @param {Page} page
 * @param {Box} scope
 */
function roomFor({ address }, scope) {
    const frame = byId("window");
    const { maxHeight } = getComputedStyle(frame); // if set, the window shrinks to the map
    const longest = scope.nodes.reduce((most, node) => Math.max(most, node.name.length), 0);
    return {
        width: Math.max(frame.clientWidth - 2 * PLAN_MARGIN, 200),
        height: (parseFloat(maxHeight) || frame.clientHeight) - 2 * PLAN_MARGIN,
        nameWidth: Math.min(Math.ceil(longest * NAME_WIDTHS.letter), NAME_WIDTHS.most),
        needsNames: needsNames(address),
    };
}

/**
 * The last layout stays while it fits, so that a line more or less in the legend moves no node.
 * @param {Box} scope
 * @param {Room} room
 */
function layoutFor(scope, room) {
    const last = layouts.get(scope);
    if (last && last.room.width === room.width && last.room.needsNames === room.needsNames) {
        const fits = last.layout.height <= room.height || last.layout.height > last.room.height;
        if (fits && room.height < last.room.height + HEIGHT_SLACK)
            return last.layout;
    }
    const layout = layOut(scope, room);
    layouts.set(scope, { room, layout });
    return layout;
}

export function isLayoutCurrent() {
    const { scope, layout } = drawing;
    return layoutFor(scope, roomFor(currentPage(), scope)) === layout;
}

/**
 * @param {Page} page
 * @param {Box} scope
 * @returns {Emphasis}
 */
function emphasisOf(page, scope) {
    const selected = page.cluster.nodes.get(chosen(page.address, "node"));
    const pinned = page.cluster.jobs.get(chosen(page.address, "job"));
    const jobs = [pinned, pointedJob()].flatMap(job => job && job.nodes.length > 0 ? [job] : []);
    if (jobs.length > 0)
        return { nodes: new Set(jobs.flatMap(job => job.nodes)), jobs: new Set(jobs), selected };
    const hasAllNodes = page.shown.nodes.length >= scope.nodes.length;
    const hasAllJobs = !isFiltered(page.address);
    return {
        nodes: hasAllNodes ? null : new Set(page.shown.nodes),
        jobs: hasAllJobs ? null : new Set(page.shown.jobs),
        selected,
    };
}

/** With names, a map may be too high for a canvas. So only tiles near the window are painted. */
export function paintMap() {
    const page = currentPage();
    const { scope, layout, colouring } = drawing;
    const { scrollTop, clientHeight } = byId("window");
    const top = Math.max(scrollTop - clientHeight, 0) - PLAN_MARGIN;
    const bottom = Math.min(scrollTop + 2 * clientHeight, layout.height) + PLAN_MARGIN;
    const canvas = /** @type {HTMLCanvasElement} */ (byId("tiles"));
    const painter = painterFor(canvas, layout.width + 2 * PLAN_MARGIN, bottom - top);
    const near = layout.tiles.filter(tile => tile.y + tile.height > top && tile.y < bottom);
    const emphasis = emphasisOf(page, scope);
    const pinned = page.cluster.jobs.get(chosen(page.address, "job"));
    canvas.style.left = `${-PLAN_MARGIN}px`;
    canvas.style.top = `${top}px`;
    painter.context.translate(PLAN_MARGIN, -top);
    paintTiles(painter, near, layout.scale, colouring, emphasis);
    markFrames(layout, emphasis.nodes, switchesOf(pinned));
}

/**
 * The legend comes first, since the window gets the height that the legend leaves.
 * @param {Page} page
 */
export function showMap(page) {
    const scope = scopeOf(page);
    const colouring = colouringFor(page, scope.nodes.length);
    const choices = colouring.offered.map(({ value, label }) => new Option(label, value));
    showOptions("colour", choices, colouring.value);
    showPath(page, scope);
    showLegend(colouring, page.shown.nodes);

    byId("window").classList.toggle("scrolls", needsNames(page.address));
    const room = roomFor(page, scope);
    const layout = layoutFor(scope, room);
    if (!drawing || drawing.layout !== layout) {
        byId("plan").style.height = `${layout.height}px`;
        showFrames(layout);
    }
    drawing = { scope, layout, colouring };
    /** @type {HTMLInputElement} */ (byId("names")).checked = room.needsNames;
    paintMap();
}
