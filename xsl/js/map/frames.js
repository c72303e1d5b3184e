// SPDX-License-Identifier: GPL-2.0-or-later
// The parts of the map that are elements: the frames of boxes, and the names of nodes.

import { byId, element, fill, position } from "../util/dom.js";
import { plural } from "../util/format.js";
import { linkTo } from "../data/address.js";
import { formatUse, usageOf } from "../data/usage.js";
import { gaugeOf } from "../view/summary.js";

const ROOMY_TITLE_HEIGHT = 20;
const MIN_GAUGE_WIDTH = 130;
const MIN_FREE_GPUS_WIDTH = 190;

/**
 * A box's title, with as much of the box's usage as there is room for.
 * @param {Frame} frame
 */
function titleOf({ box, width, title }) {
    const link = linkTo({ switch: box.name }, element("b", box.name));
    link.tabIndex = -1; // the map is one stop for Tab, with keys to zoom
    link.style.height = `${title}px`;
    if (box.cables.length > 0)
        link.prepend(element("i"));
    if (width < MIN_GAUGE_WIDTH)
        return link;
    const { cpus, gpus } = usageOf(box.nodes);
    if (width >= MIN_FREE_GPUS_WIDTH && gpus.free > 0)
        link.append(element("em", `${plural(gpus.free, "GPU")} free`));
    link.append(gaugeOf(cpus), element("span.percent", formatUse(cpus)));
    return link;
}

/** @param {Frame} frame */
function elementOfFrame(frame) {
    const { box } = frame;
    const made = position(element(box.isSwitch ? "div.box.switch" : "div.box.group"), frame);
    made.classList.toggle("leaf", box.children.length === 0);
    made.classList.toggle("cable", box.cables.length > 0);
    made.classList.toggle("bare", frame.title === 0);
    if (frame.title > 0)
        made.append(titleOf(frame));
    return made;
}

/** @param {Tile} tile */
function labelOf(tile) {
    const label = position(element("div.node", element("bdi", tile.node.name)), tile);
    label.id = tile.node.id;
    return label;
}

/**
 * A box with no room for a title gets no element, unless it has a fault. Gaps set such boxes apart.
 * @param {Layout} layout
 */
function drawnFrames({ frames }) {
    return frames.filter(frame => frame.title > 0 || frame.box.cables.length > 0);
}

/** @param {Layout} layout */
export function showFrames(layout) {
    const { tiles, scale } = layout;
    fill(byId("boxes"), drawnFrames(layout).map(elementOfFrame));
    fill(byId("labels"), scale.look === "square" ? [] : tiles.map(labelOf));
    byId("plan").classList.toggle("roomy", scale.upper.title >= ROOMY_TITLE_HEIGHT);
    byId("plan").classList.toggle("nested", scale.leaf.title > 0);
}

/**
 * @param {Layout} layout
 * @param {Set<ClusterNode> | null} lit  The nodes that stand out; null for all.
 * @param {Map<Box, number>} spanned  The switches that the selected job spans.
 */
export function markFrames(layout, lit, spanned) {
    const frames = drawnFrames(layout);
    const { tiles } = layout;
    Array.from(byId("boxes").children).forEach(
        (each, i) => each.classList.toggle("spanned", spanned.has(frames[i].box)));
    Array.from(byId("labels").children).forEach(
        (each, i) => each.classList.toggle("faint", lit !== null && !lit.has(tiles[i].node)));
}
