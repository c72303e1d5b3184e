/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Where the boxes and the nodes go: as large as they can be, with all of them in sight.
/* global isWithin, scalesFor */
/* exported layOut, covers */

/** @typedef {{x: number, y: number, width: number, height: number}} Area */
/** @typedef {Area & {node: ClusterNode}} Tile */
/** @typedef {Area & {box: Box, title: number}} Frame  title is the height of that, or 0. */
/**
 * @typedef {object} Layout
 * @property {Scale} scale
 * @property {number} width
 * @property {number} height
 * @property {Frame[]} frames  Each before those in it.
 * @property {Tile[]} tiles  In display order.
 */
/** @typedef {{width: number, height: number, nameWidth: number, needsNames: boolean}} Room */
/** @typedef {{box: Box, members: Item[], span: number}} Item  span is in its parent's columns. */

const MAX_NESTING = 2; // boxes of boxes that lie deeper get no frame
const MAX_COLUMNS = 100;
const MIN_TITLE_WIDTH = 56;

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
 * @returns {number} The height that they take.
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
 * With its frame; Infinity if the width is too little.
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
 * @param {Area} area  Inside its frame.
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
 * Lay out what is in a box. With names at all costs, it may be higher than was asked.
 * @param {Box} box
 * @param {Room} room
 * @returns {Layout}
 */
function layOut(box, { width, height, nameWidth, needsNames }) {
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
function covers(area, x, y) {
    return isWithin(x, area.x, area.width) && isWithin(y, area.y, area.height);
}
/*]]>*/
