// SPDX-License-Identifier: GPL-2.0-or-later
// The map: one box of the cluster, laid out for its window and painted.

import { byId } from "../util/dom.js";
import { needsNames, scopeOf, selectedJob, selectedNode } from "../data/address.js";
import { switchesOf } from "../data/cluster.js";
import { isFiltered } from "../data/filter.js";
import { currentPage, pickedJobs } from "../state.js";
import { legendOfSigns, limitScrolling, showBar, showLegend, windowSize } from "./bar.js";
import { colouringFor } from "./colourings.js";
import { markFrames, showFrames } from "./frames.js";
import { layOut } from "./layout.js";
import { painterFor } from "./paint.js";
import { paintTiles } from "./tiles.js";

const PLAN_MARGIN = 4; // for the ring around a node at the edge
const NAME_WIDTHS = { letter: 6.6, most: 150 };
const HEIGHT_SLACK = 48;
const PLANNED_SWATCH = { colour: "--card", outline: "--plan" };

/** @type {WeakMap<Box, {room: Room, layout: Layout}>} */
const layouts = new WeakMap();
/** @type {Drawing} */
let drawing;

export function currentDrawing() {
    return drawing;
}

/**
 * @param {Page} page
 * @param {Box} scope
 */
function roomFor({ address }, scope) {
    const { width, height } = windowSize();
    const longest = scope.nodes.reduce((most, node) => Math.max(most, node.name.length), 0);
    return {
        width: Math.max(width - 2 * PLAN_MARGIN, 200),
        height: height - 2 * PLAN_MARGIN,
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
 * @param {Drawing} drawn
 * @returns {Emphasis}
 */
function emphasisOf(page, { scope, colouring }) {
    const selected = selectedNode(page);
    const picked = pickedJobs();
    const planned = new Set(picked.flatMap(job => job.planned));
    const jobs = picked.filter(job => job !== colouring.explained);
    const nodes = new Set(jobs.flatMap(job => [...job.nodes, ...job.planned]));
    if (nodes.size > 0)
        return { nodes, jobs: new Set(jobs), selected, planned };
    const hasAllNodes = page.shown.nodes.length >= scope.nodes.length;
    const hasAllJobs = !isFiltered(page.address);
    return {
        nodes: hasAllNodes ? null : new Set(page.shown.nodes),
        jobs: hasAllJobs ? null : new Set(page.shown.jobs),
        selected,
        planned,
    };
}

/** With names, a map may be too high for a canvas. So only tiles near the window are painted. */
export function paintMap() {
    const page = currentPage();
    const { layout, colouring } = drawing;
    const { scrollTop, clientHeight } = byId("window");
    const top = Math.max(scrollTop - clientHeight, 0) - PLAN_MARGIN;
    const bottom = Math.min(scrollTop + 2 * clientHeight, layout.height) + PLAN_MARGIN;
    const canvas = /** @type {HTMLCanvasElement} */ (byId("tiles"));
    const painter = painterFor(canvas, layout.width + 2 * PLAN_MARGIN, bottom - top);
    const near = layout.tiles.filter(tile => tile.y + tile.height > top && tile.y < bottom);
    const emphasis = emphasisOf(page, drawing);
    canvas.style.left = `${-PLAN_MARGIN}px`;
    canvas.style.top = `${top}px`;
    painter.context.translate(PLAN_MARGIN, -top);
    paintTiles(painter, near, layout.scale, colouring, emphasis);
    markFrames(layout, emphasis.nodes, switchesOf(selectedJob(page)));
}

/**
 * The legend comes first, since the window gets the height that the legend leaves.
 * @param {Page} page
 */
export function showMap(page) {
    const scope = scopeOf(page);
    const colouring = colouringFor(page);
    const job = selectedJob(page);
    const planned = job && job.planned.length > 0
        ? [{ paint: PLANNED_SWATCH, label: `planned for ${job.facts.step}` }]
        : [];
    showBar(page, colouring);
    showLegend([...colouring.legend, ...planned, ...legendOfSigns(page.shown.nodes)]);

    byId("window").classList.toggle("scrolls", needsNames(page.address));
    const layout = layoutFor(scope, roomFor(page, scope));
    if (!drawing || drawing.layout !== layout || drawing.colouring.gpuType !== colouring.gpuType) {
        byId("plan").style.height = `${layout.height}px`;
        showFrames(page.cluster, layout, colouring.gpuType);
    }
    drawing = { scope, layout, colouring };
    limitScrolling(layout.height + 2 * PLAN_MARGIN);
    paintMap();
}
