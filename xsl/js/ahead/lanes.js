// SPDX-License-Identifier: GPL-2.0-or-later
// The rows of the days ahead, and where they go: a lane for each node, or for each box of nodes.

import { clamp, valueFor } from "../util/collections.js";

const MAX_LANES = 150; // more are folded
const LANE_HEIGHTS = { unnamed: 5, named: 9, scrolled: 12, most: 44 };
const SECTION_GAP = 4;
const LETTER_WIDTHS = { section: 7, lane: 5.8 };
const NAME_MARGIN = 14;

/**
 * Fold the nodes into their leaves. If the leaves are still too many, fold further up.
 * @param {Box} scope
 * @param {ClusterNode[]} nodes
 * @returns {Lane[]}
 */
function foldedLanes(scope, nodes) {
    /** @type {Map<Box, ClusterNode[]>} */
    let members = new Map();
    for (const node of nodes)
        valueFor(members, node.box, () => []).push(node);
    const canFold = () => Array.from(members.keys()).some(box => box.parent !== scope);
    while (members.size > MAX_LANES && canFold()) {
        /** @type {Map<Box, ClusterNode[]>} */
        const outer = new Map();
        for (const [box, own] of members) {
            const holder = box.parent && box.parent !== scope ? box.parent : box;
            outer.set(holder, (outer.get(holder) || []).concat(own));
        }
        members = outer;
    }
    return Array.from(members,
        ([box, own]) => ({ name: box.name, nodes: own, box, section: box.parent || box, y: 0 }));
}

/**
 * @param {string[]} names
 * @param {number} letterWidth
 * @param {number} most
 */
function widthFor(names, letterWidth, most) {
    const longest = names.reduce((length, name) => Math.max(length, name.length), 0);
    return longest === 0 ? 0 : Math.round(Math.min(longest * letterWidth + NAME_MARGIN, most));
}

/**
 * To fit the room, the lanes may do without names if their sections have names. If the lanes do not
 * fit even so, the chart is higher than the room.
 * @param {Box} scope
 * @param {ClusterNode[]} nodes  Some of the scope's nodes, in display order.
 * @param {{width: number, height: number, needsNames: boolean, seconds: number}} room
 * @returns {Chart}
 */
export function layOutLanes(scope, nodes, { width, height, needsNames, seconds }) {
    const isFolded = nodes.length > MAX_LANES && scope.children.length > 0 && !needsNames;
    const lanes = isFolded
        ? foldedLanes(scope, nodes)
        : nodes.map(node => ({ name: node.name, nodes: [node], section: node.box, y: 0 }));
    const sections = Array.from(new Set(lanes.map(lane => lane.section)));
    const fitting = Math.floor((height - SECTION_GAP * (sections.length - 1)) / lanes.length);
    const mayLackNames = !needsNames && sections.length > 1;
    const fits = fitting >= (mayLackNames ? LANE_HEIGHTS.unnamed : LANE_HEIGHTS.named);
    const laneHeight = fits ? Math.min(fitting, LANE_HEIGHTS.most) : LANE_HEIGHTS.scrolled;
    let y = 0;
    lanes.forEach((lane, i) => {
        lane.y = i > 0 && lanes[i - 1].section !== lane.section ? y + SECTION_GAP : y;
        y = lane.y + laneHeight;
    });
    const sectionNames = sections.filter(box => box !== scope).map(box => box.name);
    const sectionWidth = widthFor(sectionNames, LETTER_WIDTHS.section, width / 6);
    const letterWidth = isFolded ? LETTER_WIDTHS.section : LETTER_WIDTHS.lane;
    const names = laneHeight >= LANE_HEIGHTS.named ? lanes.map(lane => lane.name) : [];
    const left = sectionWidth + widthFor(names, letterWidth, width / 5);
    return {
        lanes, isFolded, laneHeight, height: y, sectionWidth, left, width: width - left, seconds,
    };
}

/**
 * Where a time lies. A time beyond the chart lies at the chart's edge.
 * @param {Chart} chart
 * @param {number} time
 */
export function xOf({ left, width, seconds }, time) {
    return left + Math.round(width * clamp(time / seconds, 0, 1));
}

/**
 * The places of a node's bars. The bars with CPUs share the lane's height, from the top down.
 * @param {Chart} chart
 * @param {Lane} lane
 * @param {Bar[]} bars
 * @param {number} capacity
 * @returns {(Area & {bar: Bar})[]}
 */
export function placeBars(chart, lane, bars, capacity) {
    const full = chart.laneHeight - 1;
    let taken = 0;
    return bars.filter(bar => bar.from < chart.seconds).map(bar => {
        const x = xOf(chart, bar.from);
        const width = Math.max(xOf(chart, bar.until) - x, 1);
        if (bar.cpus === 0)
            return { bar, x, y: lane.y, width, height: full };
        const top = Math.min(Math.round(full * taken / capacity), full - 1);
        taken += bar.cpus;
        const height = Math.max(Math.round(full * taken / capacity) - top, 1);
        return { bar, x, y: lane.y + top, width, height };
    });
}
