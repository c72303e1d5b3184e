// SPDX-License-Identifier: GPL-2.0-or-later
// The parts of the map that are elements: the frames of boxes, and the names of nodes.

import { remembered } from "../util/collections.js";
import { byId, element, fill, position } from "../util/dom.js";
import { commonStart, compareNaturally, formatNumber, plural } from "../util/format.js";
import { linkTo } from "../data/address.js";
import { countWholeFree, isBlock, pathTo } from "../data/cluster.js";
import { formatUse, gpusOfType, usageOf } from "../data/usage.js";
import { gaugeOf } from "../view/summary.js";

const ROOMY_TITLE_HEIGHT = 20;
const MIN_GAUGE_WIDTH = 130;
const MIN_FREE_GPUS_WIDTH = 190;
const MIN_WIDTH_BESIDE_FREE_NODES = 330;

/**
 * For each child of a box: the longest start that the child's name shares with a sibling's.
 * @type {(parent: Box) => Map<string, string>}
 */
const commonStartsIn = remembered(({ children }) => {
    const names = children.map(box => box.name).sort(compareNaturally);
    return new Map(names.map((name, i) => {
        const [before, after] = [i - 1, i + 1].map(other => commonStart(name, names[other] || ""));
        return [name, before.length > after.length ? before : after];
    }));
});

/**
 * A link that zooms into a box. Short of room, the name loses the start that other names have too.
 * @param {Box} box
 */
export function linkToBox(box) {
    const start = (box.parent && commonStartsIn(box.parent).get(box.name)) || "";
    const parts = [start, box.name.slice(start.length)].map(part => element("span", part));
    const link = linkTo({ switch: box.name }, element("b.name", ...parts));
    link.tabIndex = -1; // a view is one stop for Tab, with keys to zoom
    return link;
}

/**
 * How many whole nodes a block has free.
 * @param {Box} block
 * @param {boolean} isBrief
 */
export function freeNodesOf({ nodes }, isBrief) {
    const count = countWholeFree(nodes);
    const rest = isBrief ? "" : ` of ${plural(nodes.length, "node")} free`;
    return element(count > 0 ? "em.whole.some" : "em.whole", formatNumber(count) + rest);
}

/**
 * What a title tells of its box's usage, as far as there is room.
 * @param {Cluster} cluster
 * @param {Frame} frame
 * @param {string | undefined} gpuType  If set, only GPUs of this type count.
 */
function usageInTitle(cluster, { box, width }, gpuType) {
    const parts = isBlock(cluster, box) ? [freeNodesOf(box, width < MIN_FREE_GPUS_WIDTH)] : [];
    if (width < (isBlock(cluster, box) ? MIN_WIDTH_BESIDE_FREE_NODES : MIN_GAUGE_WIDTH))
        return parts;
    const usage = usageOf(box.nodes);
    const { free } = gpuType ? gpusOfType(usage, gpuType) : usage.gpus;
    if (width >= MIN_FREE_GPUS_WIDTH && free > 0)
        parts.push(element("em", `${plural(free, gpuType ? `${gpuType} GPU` : "GPU")} free`));
    if (usage.cpus.total > 0)
        parts.push(gaugeOf(usage.cpus), element("span.percent", formatUse(usage.cpus)));
    return parts;
}

/**
 * The frames that are drawn, each with whether it is marked for a faulty uplink. A box that lies
 * too deep for a frame passes its mark on to the boxes within it. A box with no room for a title
 * gets no element, unless it has a mark. Gaps set such boxes apart.
 * @type {(layout: Layout) => {frame: Frame, isFaulty: boolean}[]}
 */
const drawnFrames = remembered(({ frames }) => {
    const framed = new Set(frames.map(frame => frame.box));
    return frames.map(frame => {
        const path = pathTo(frame.box);
        const outermost = path.findIndex(box => framed.has(box));
        const own = path.slice(outermost).filter(box => box === frame.box || !framed.has(box));
        return { frame, isFaulty: own.some(box => box.cables.length > 0) };
    }).filter(({ frame, isFaulty }) => frame.title > 0 || isFaulty);
});

/**
 * @param {Frame} frame
 * @param {boolean} isFaulty
 * @param {() => Content[]} usage  For the title.
 */
function elementOfFrame(frame, isFaulty, usage) {
    const { box } = frame;
    const made = position(element(box.isSwitch ? "div.box.switch" : "div.box.group"), frame);
    made.classList.toggle("leaf", box.children.length === 0);
    made.classList.toggle("cable", isFaulty);
    made.classList.toggle("bare", frame.title === 0);
    if (frame.title === 0)
        return made;
    const title = linkToBox(box);
    title.style.height = `${frame.title}px`;
    if (isFaulty)
        title.prepend(element("i"));
    title.append(...usage());
    made.append(title);
    return made;
}

/** @param {Tile} tile */
function labelOf(tile) {
    const label = position(element("div.node", element("bdi", tile.node.name)), tile);
    label.id = tile.node.id;
    return label;
}

/**
 * @param {Cluster} cluster
 * @param {Layout} layout
 * @param {string | undefined} gpuType
 */
export function showFrames(cluster, layout, gpuType) {
    const { tiles, scale } = layout;
    fill(byId("boxes"), drawnFrames(layout).map(({ frame, isFaulty }) =>
        elementOfFrame(frame, isFaulty, () => usageInTitle(cluster, frame, gpuType))));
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
        (each, i) => each.classList.toggle("spanned", spanned.has(frames[i].frame.box)));
    Array.from(byId("labels").children).forEach(
        (each, i) => each.classList.toggle("faint", lit !== null && !lit.has(tiles[i].node)));
}
