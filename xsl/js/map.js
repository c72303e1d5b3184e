/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The map: one box of the cluster, laid out for its window and painted.
/* global byId, element, fill, showOptions, formatUse, usageOf, pathTo, switchesOf, chosen, linkTo,
   isFiltered, painterFor, colouringFor, layOut, paintTiles, showLegend, markFrames, showFrames */
/* exported drawing, zoomTo, isLayoutCurrent, paintMap, pointAtJob, showMap */

/**
 * @typedef {object} Drawing
 * @property {Page} page
 * @property {Box} scope
 * @property {Layout} layout
 * @property {Colouring} colouring
 */

const PLAN_MARGIN = 4; // for the ring around a node at the edge
const NAME_WIDTHS = { letter: 6.6, most: 150 };
const HEIGHT_SLACK = 48;

/** @type {WeakMap<Box, {room: Room, layout: Layout}>} */
const layouts = new WeakMap();
/** @type {Drawing} */
let drawing;
/** @type {Job | undefined} */
let pointedJob;

/**
 * The box that is zoomed into. One that only holds another has nothing to show.
 * @param {Page} page
 */
function scopeOf({ cluster, view }) {
    let scope = cluster.boxes.get(chosen(view, "switch")) || cluster.top;
    while (scope.children.length === 1)
        scope = scope.children[0];
    return scope;
}

/**
 * @param {Box} box
 * @param {Cluster} cluster
 * @returns {Choices}
 */
function zoomTo(box, cluster) {
    return { switch: box.nodes.length < cluster.nodes.size ? box.name : "" };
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

/** @param {View} view */
function needsNames(view) {
    return chosen(view, "names") === "true";
}

/**
 * @param {Page} page
 * @param {Box} scope
 */
function roomFor({ view }, scope) {
    const frame = byId("window");
    const { maxHeight } = getComputedStyle(frame); // where there is one, the window fits the map
    const longest = scope.nodes.reduce((most, node) => Math.max(most, node.name.length), 0);
    return {
        width: Math.max(frame.clientWidth - 2 * PLAN_MARGIN, 200),
        height: (parseFloat(maxHeight) || frame.clientHeight) - 2 * PLAN_MARGIN,
        nameWidth: Math.min(Math.ceil(longest * NAME_WIDTHS.letter), NAME_WIDTHS.most),
        needsNames: needsNames(view),
    };
}

/**
 * The last one stays while it fits, so that a line more or less in the legend moves no node.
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

function isLayoutCurrent() {
    const { page, scope, layout } = drawing;
    return layoutFor(scope, roomFor(page, scope)) === layout;
}

/** @returns {Emphasis} */
function emphasisNow() {
    const { page, scope } = drawing;
    const selected = page.cluster.nodes.get(chosen(page.view, "node"));
    const pinned = page.cluster.jobs.get(chosen(page.view, "job"));
    const jobs = [pinned, pointedJob].flatMap(job => job && job.nodes.length > 0 ? [job] : []);
    if (jobs.length > 0)
        return { nodes: new Set(jobs.flatMap(job => job.nodes)), jobs: new Set(jobs), selected };
    const hasAllNodes = page.shown.nodes.length >= scope.nodes.length;
    const hasAllJobs = !isFiltered(page.view);
    return {
        nodes: hasAllNodes ? null : new Set(page.shown.nodes),
        jobs: hasAllJobs ? null : new Set(page.shown.jobs),
        selected,
    };
}

/** With names, a map may be too high for a canvas. So only what is near the window is painted. */
function paintMap() {
    const { page, layout, colouring } = drawing;
    const { scrollTop, clientHeight } = byId("window");
    const top = Math.max(scrollTop - clientHeight, 0) - PLAN_MARGIN;
    const bottom = Math.min(scrollTop + 2 * clientHeight, layout.height) + PLAN_MARGIN;
    const canvas = /** @type {HTMLCanvasElement} */ (byId("tiles"));
    const painter = painterFor(canvas, layout.width + 2 * PLAN_MARGIN, bottom - top);
    const near = layout.tiles.filter(tile => tile.y + tile.height > top && tile.y < bottom);
    const emphasis = emphasisNow();
    canvas.style.left = `${-PLAN_MARGIN}px`;
    canvas.style.top = `${top}px`;
    painter.context.translate(PLAN_MARGIN, -top);
    paintTiles(painter, near, layout.scale, colouring, emphasis);
    markFrames(layout, emphasis.nodes, switchesOf(page.cluster.jobs.get(chosen(page.view, "job"))));
}

/** @param {Job | undefined} job  The one under the pointer, whose nodes light up. */
function pointAtJob(job) {
    if (job === pointedJob)
        return;
    pointedJob = job;
    paintMap();
}

/**
 * The legend comes first, since the window has the height that it leaves.
 * @param {Page} page
 */
function showMap(page) {
    const scope = scopeOf(page);
    const colouring = colouringFor(page, scope.nodes.length);
    const choices = colouring.offered.map(({ value, label }) => new Option(label, value));
    showOptions("colour", choices, colouring.value);
    showPath(page, scope);
    showLegend(colouring, page.shown.nodes);

    byId("window").classList.toggle("scrolls", needsNames(page.view));
    const room = roomFor(page, scope);
    const layout = layoutFor(scope, room);
    if (!drawing || drawing.layout !== layout) {
        byId("plan").style.height = `${layout.height}px`;
        showFrames(layout);
    }
    if (drawing && drawing.page.cluster !== page.cluster)
        pointedJob = undefined;
    drawing = { page, scope, layout, colouring };
    /** @type {HTMLInputElement} */ (byId("names")).checked = room.needsNames;
    paintMap();
}
/*]]>*/
