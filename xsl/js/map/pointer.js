// SPDX-License-Identifier: GPL-2.0-or-later
// The mouse and the finger on the map.

import { clamp } from "../util/collections.js";
import { byId, closestTo, element, fill } from "../util/dom.js";
import { formatNumber, plural } from "../util/format.js";
import { selectedJob } from "../data/address.js";
import { notesOn } from "../data/answers.js";
import { countWholeFree, isBlock, isOutOfService } from "../data/cluster.js";
import { describeUsage, usageOf } from "../data/usage.js";
import { choose, currentPage, pointAtJob, toggleSelection } from "../state.js";
import { describeCable } from "../view/details.js";
import { lightRow } from "../view/job_table.js";
import { covers } from "./layout.js";
import { currentDrawing } from "./map.js";
import { patchesOf } from "./patches.js";
import { SMALL_BADGE_SIDE, enlargedTiles, middleOf } from "./tiles.js";

const MIN_TILE_TO_CLICK = 8; // a click on a smaller tile is meant for the switch
const MIN_TILE_TO_TAP = 20;
const TIP_OFFSET = 14;

/**
 * What is at a point of the map. The gaps around a tile count as part of the tile.
 * @param {MouseEvent} event
 */
function subjectAt(event) {
    const { layout, colouring } = currentDrawing();
    const plan = byId("plan").getBoundingClientRect();
    const [x, y] = [event.clientX - plan.x, event.clientY - plan.y];
    /** @type {(area: Area, gap: number) => boolean} */
    const isAt = (area, gap) =>
        covers({ x: area.x, y: area.y, width: area.width + gap, height: area.height + gap }, x, y);
    const badged = enlargedTiles(layout.tiles, layout.scale)
        .filter(each => isAt(middleOf(each, SMALL_BADGE_SIDE), 0));
    const tile = badged.pop() || layout.tiles.find(each => isAt(each, 1));
    const patches = tile ? patchesOf(tile, layout.scale, colouring.picture(tile.node)) : [];
    const patch = patches.find(each => isAt(each, 0)) || patches.find(each => isAt(each, 1));
    const frames = layout.frames.filter(frame => covers(frame, x, y));
    const frame = frames.filter(each => each.title > 0).pop() || frames[0];
    return { node: tile && tile.node, job: patch && patch.job, box: frame && frame.box };
}

/**
 * @param {ClusterNode} node
 * @param {Job | undefined} job
 */
export function tipOfNode(node, job) {
    const page = currentPage();
    const pinned = selectedJob(page);
    const { state, reason } = node.facts;
    return [
        element("b", [node.name, state, reason].filter(Boolean).join(" · ")),
        ...pinned ? notesOn(page.cluster, pinned, node) : [],
        ...job ? [["job", job.facts.step, job.facts.owner, job.facts.name].join(" ")] : [],
        ...describeUsage(node.usage).map(line => line.join(": ")),
        ...node.cables.map(describeCable),
    ];
}

/** @param {Box} box */
export function tipOfBox(box) {
    const faults = box.nodes.filter(isOutOfService).length;
    const out = faults > 0 ? `, ${formatNumber(faults)} out of service` : "";
    const freeNodes = `${plural(countWholeFree(box.nodes), "whole node")} free`;
    return [
        element("b", `${box.name} · ${plural(box.nodes.length, "node")}${out}`),
        ...isBlock(currentPage().cluster, box) ? [freeNodes] : [],
        ...describeUsage(usageOf(box.nodes)).map(line => line.join(": ")),
        ...box.cables.map(describeCable),
    ];
}

/**
 * Show a tip beside a point of the window, on the side where there is room.
 * @param {Content[]} lines
 * @param {number} x
 * @param {number} y
 */
export function showTip(lines, x, y) {
    const tip = byId("tip");
    fill(tip, lines.map(line => element("div", line)));
    tip.hidden = lines.length === 0;
    tip.style.left = "0";
    const below = y + TIP_OFFSET;
    const fitsBelow = below + tip.offsetHeight <= innerHeight;
    tip.style.top = `${fitsBelow ? below : Math.max(y - TIP_OFFSET - tip.offsetHeight, 0)}px`;
    tip.style.left = `${clamp(x + TIP_OFFSET, 0, innerWidth - tip.offsetWidth - TIP_OFFSET)}px`;
}

/**
 * Show a tip below a view's cursor, if the cursor has got the focus by keyboard.
 * @param {HTMLElement} cursor
 * @param {Content[]} lines
 */
export function showTipAtCursor(cursor, lines) {
    const { left, bottom } = cursor.getBoundingClientRect();
    if (cursor.matches(":focus-visible"))
        showTip(lines, left, bottom);
}

export function hideTip() {
    byId("tip").hidden = true;
}

/** @param {PointerEvent} event */
function onMapMove(event) {
    if (event.pointerType === "touch")
        return;
    const { node, job, box } = subjectAt(event);
    const isTiny = currentDrawing().layout.scale.width < MIN_TILE_TO_CLICK;
    pointAtJob(isTiny ? undefined : job);
    lightRow(isTiny ? undefined : job);
    if (node)
        showTip(tipOfNode(node, job), event.clientX, event.clientY);
    else
        showTip(box ? tipOfBox(box) : [], event.clientX, event.clientY);
}

export function onPointerLeave() {
    pointAtJob(undefined);
    lightRow(undefined);
    hideTip();
}

/** @param {MouseEvent} event */
function onMapClick(event) {
    if (closestTo(event, "a"))
        return;
    const { node, job, box } = subjectAt(event);
    const isTap = /** @type {PointerEvent} */ (event).pointerType === "touch";
    const least = isTap ? MIN_TILE_TO_TAP : MIN_TILE_TO_CLICK;
    const isTiny = currentDrawing().layout.scale.width < least;
    if (box && (!node || isTiny))
        choose({ switch: box.name });
    else
        toggleSelection(job || (node && currentDrawing().colouring.explained), node);
}

export function listenToMapPointer() {
    byId("plan").onpointermove = onMapMove;
    byId("plan").onpointerleave = onPointerLeave;
    byId("plan").onclick = onMapClick;
}
