// SPDX-License-Identifier: GPL-2.0-or-later
// Where the boxes and the nodes go: as large as they can be, with all nodes in sight.

import { isWithin } from "../util/collections.js";

/**
 * A box that gets a frame.
 * @typedef {object} Item
 * @property {Box} box
 * @property {Item[]} members  Empty for a box of nodes.
 * @property {number} span  How many of its parent's columns the box takes.
 */

const MAX_NESTING = 2; // boxes of boxes that lie deeper get no frame
const MAX_COLUMNS = 100;
const MIN_TITLE_WIDTH = 56;

/**
 * The scales at which the map can be drawn, from the largest down.
 * @param {number} nameWidth
 * @returns {Scale[]}
 */
function scalesFor(nameWidth) {
    const roomy = { title: 24, padding: 7, gap: 8 };
    const tight = { title: 17, padding: 4, gap: 4 };
    const small = { title: 14, padding: 2, gap: 3 };
    const bare = { title: 0, padding: 1, gap: 1 };
    const spaced = (/** @type {number} */ gap) => ({ title: 0, padding: 0, gap });
    /** @type {(look: "cells" | "bar", width: number, height: number, trim: Trim) => Scale} */
    const named = (look, width, height, trim) => ({
        look, width: Math.max(width, nameWidth), height, gap: trim.gap, leaf: trim, upper: trim,
    });
    /** @type {(side: number, leaf: Trim, upper: Trim) => Scale} */
    const square = (side, leaf, upper) =>
        ({ look: "square", width: side, height: side, gap: side > 14 ? 2 : 1, leaf, upper });
    return [
        ...[[160, 130], [128, 104], [96, 80], [72, 68], [64, 58], [56, 46]]
            .map(([width, height]) => named("cells", width, height, roomy)),
        named("cells", 48, 44, tight),
        named("bar", 40, 36, tight),
        named("bar", 40, 30, tight),
        ...[30, 26, 22, 19, 16].map(side => square(side, tight, tight)),
        ...[16, 14, 12, 10, 9, 8].map(side => square(side, small, small)),
        ...[10, 8, 7, 6, 5, 4, 3].map(side => square(side, bare, small)),
        ...[4, 3, 2].map(side => square(side, spaced(2), spaced(5))),
        ...[2, 1].map(side => ({ ...square(side, spaced(1), spaced(3)), gap: 0 })),
    ];
}

/**
 * A box with far more nodes than most of its siblings takes several columns.
 * @param {Box} box
 * @param {number} depth
 * @returns {Item}
 */
function itemOf(box, depth) {
    /** @type {(each: Box) => Box[]} */
    const leavesOf = each => each.children.length > 0 ? each.children.flatMap(leavesOf) : [each];
    const children = depth < MAX_NESTING ? box.children : box.children.flatMap(leavesOf);
    const sizes = children.map(child => child.nodes.length).sort((a, b) => a - b);
    const usual = sizes[Math.floor((sizes.length - 1) / 2)];
    const members = children.map(child => ({
        ...itemOf(child, depth + 1),
        span: Math.max(Math.round(child.nodes.length / usual), 1),
    }));
    return { box, members, span: 1 };
}

/**
 * @param {Item} item
 * @param {Scale} scale
 */
function trimOf(item, scale) {
    return item.members.length > 0 ? scale.upper : scale.leaf;
}

/**
 * @param {number} count
 * @param {number} width
 * @param {Scale} scale
 */
function gridOfNodes(count, width, scale) {
    const columns = Math.floor((width + scale.gap) / (scale.width + scale.gap));
    const rows = columns > 0 ? Math.ceil(count / columns) : Infinity;
    return { columns, rows, height: Math.max(rows * (scale.height + scale.gap) - scale.gap, 0) };
}

/**
 * Deal the members of an item out in rows.
 * @param {Item} item
 * @param {number} width
 * @param {number} columns
 * @param {Scale} scale
 * @param {(member: Item, area: Area) => void} [visit]
 * @returns {number} The height that the rows take.
 */
function flowMembers({ members }, width, columns, scale, visit) {
    const { gap } = trimOf(members[0], scale);
    const pitch = Math.floor((width + gap) / columns);
    const spanOf = (/** @type {Item} */ member) => Math.min(member.span, columns);
    const widthOf = (/** @type {Item} */ member) => spanOf(member) * pitch - gap;
    let y = 0;
    let end = 0;
    while (end < members.length) {
        const first = end;
        let height = 0;
        for (let free = columns; end < members.length && spanOf(members[end]) <= free; end++) {
            height = Math.max(height, heightOf(members[end], widthOf(members[end]), scale));
            free -= spanOf(members[end]);
        }
        for (let i = first, x = 0; visit && i < end; i++) {
            visit(members[i], { x, y, width: widthOf(members[i]), height });
            x += widthOf(members[i]) + gap;
        }
        y += height + gap;
    }
    return y - gap;
}

/**
 * The number of columns in which the members of an item take the least height.
 * @param {Item} item
 * @param {number} width
 * @param {Scale} scale
 */
function bestColumns(item, width, scale) {
    const most = Math.min(item.members.reduce((sum, member) => sum + member.span, 0), MAX_COLUMNS);
    let best = { columns: 1, height: Infinity };
    for (let columns = 1; columns <= most; columns++) {
        const height = flowMembers(item, width, columns, scale);
        if (height === Infinity)
            break;
        if (height < best.height)
            best = { columns, height };
    }
    return best;
}

/**
 * @param {Item} item
 * @param {number} width
 * @param {Scale} scale
 */
function innerHeightOf(item, width, scale) {
    if (item.members.length > 0)
        return bestColumns(item, width, scale).height;
    return gridOfNodes(item.box.nodes.length, width, scale).height;
}

/**
 * The height of an item with its frame; Infinity if the width is too small.
 * @param {Item} item
 * @param {number} width
 * @param {Scale} scale
 * @returns {number}
 */
function heightOf(item, width, scale) {
    const { title, padding } = trimOf(item, scale);
    if (title > 0 && width < MIN_TITLE_WIDTH)
        return Infinity;
    return Math.max(title, padding) + innerHeightOf(item, width - 2 * padding, scale) + padding;
}

/**
 * Named nodes stretch to fill their rows. Squares make rows of even length, in the middle.
 * @param {Layout} layout
 * @param {ClusterNode[]} nodes
 * @param {Area} area
 */
function placeNodes({ scale, tiles }, nodes, area) {
    const grid = gridOfNodes(nodes.length, area.width, scale);
    const isSquare = scale.look === "square";
    const columns = isSquare ? Math.ceil(nodes.length / grid.rows) : grid.columns;
    const stretched = Math.floor((area.width + scale.gap) / columns) - scale.gap;
    const width = isSquare ? scale.width : stretched;
    const spare = area.width + scale.gap - columns * (width + scale.gap);
    const left = area.x + (grid.rows > 1 ? Math.floor(spare / 2) : 0);
    nodes.forEach((node, i) => tiles.push({
        node,
        x: left + (i % columns) * (width + scale.gap),
        y: area.y + Math.floor(i / columns) * (scale.height + scale.gap),
        width,
        height: scale.height,
    }));
}

/**
 * @param {Layout} layout
 * @param {Item} item
 * @param {Area} area  The area inside the item's frame.
 */
function placeMembers(layout, item, area) {
    const { scale } = layout;
    if (item.members.length === 0) {
        placeNodes(layout, item.box.nodes, area);
        return;
    }
    const { columns } = bestColumns(item, area.width, scale);
    flowMembers(item, area.width, columns, scale, (member, { x, y, width, height }) => {
        const { title, padding } = trimOf(member, scale);
        const frame = { box: member.box, title, x: area.x + x, y: area.y + y, width, height };
        layout.frames.push(frame);
        placeMembers(layout, member, {
            x: frame.x + padding,
            y: frame.y + Math.max(title, padding),
            width: width - 2 * padding,
            height,
        });
    });
}

/**
 * Lay out what is in a box. If the nodes must have names, the layout may be higher than the room.
 * @param {Box} box
 * @param {Room} room
 * @returns {Layout}
 */
export function layOut(box, { width, height, nameWidth, needsNames }) {
    const item = itemOf(box, 0);
    const scales = scalesFor(nameWidth).filter(each => !needsNames || each.look !== "square");
    const fits = (/** @type {Scale} */ scale) =>
        box.nodes.length * scale.width * scale.height <= width * height &&
        innerHeightOf(item, width, scale) <= height;
    const scale = scales.find(fits) || scales[scales.length - 1];
    const taken = innerHeightOf(item, width, scale);
    /** @type {Layout} */
    const layout = { scale, width, height: taken, frames: [], tiles: [] };
    placeMembers(layout, item, { x: 0, y: 0, width, height });
    return layout;
}

/**
 * @param {Area} area
 * @param {number} x
 * @param {number} y
 */
export function covers(area, x, y) {
    return isWithin(x, area.x, area.width) && isWithin(y, area.y, area.height);
}
