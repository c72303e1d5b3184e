/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Painting the nodes. Ten thousand elements would take a second to restyle; a canvas does not.

/** @typedef {Area & {paint: Paint, job?: Job}} Patch */
/**
 * What stands out. All else is faint.
 * @typedef {object} Emphasis
 * @property {Set<ClusterNode> | null} nodes  null for all.
 * @property {Set<Job> | null} jobs
 * @property {ClusterNode | undefined} selected
 */

const LABEL_HEIGHT = 15;
const MAX_CELLS = 256;
const MIN_CELL_HEIGHT = 3;
const MIN_TEXT_HEIGHT = 14;
const FAINT = 0.16;
const BADGE_SIDE = 15;
const SMALL_BADGE_SIDE = 9;
const MAX_ENLARGED_BADGES = 400; // more would hide the nodes between them

/**
 * The grid for a strip's cells; null if there is no room for one.
 * @param {Strip} strip
 * @param {Area} area
 */
function cellGrid({ count, hasCells }, area) {
    const columns = count <= 64 ? Math.min(count, 8) : 16;
    const rows = Math.ceil(count / columns);
    const fits = count > 0 && count <= MAX_CELLS && area.height / rows >= MIN_CELL_HEIGHT;
    return hasCells && fits ? { columns, rows } : null;
}

/**
 * @param {Strip} strip
 * @param {Area} area
 * @param {{columns: number, rows: number}} grid
 * @returns {Patch[]}
 */
function cellPatches({ count, ground, stretches }, area, { columns, rows }) {
    const xOf = (/** @type {number} */ column) => Math.round(column * (area.width + 1) / columns);
    const yOf = (/** @type {number} */ row) => Math.round(row * (area.height + 1) / rows);
    return Array.from({ length: count }, (_, cell) => {
        const stretch = stretches.find(each => cell >= each.first && cell < each.first + each.count);
        const [column, row] = [cell % columns, Math.floor(cell / columns)];
        return {
            x: area.x + xOf(column),
            y: area.y + yOf(row),
            width: xOf(column + 1) - xOf(column) - 1,
            height: yOf(row + 1) - yOf(row) - 1,
            paint: stretch ? stretch.paint : ground,
            job: stretch && stretch.job,
        };
    });
}

/**
 * It fills from the left, or from the bottom. The first stretch shows however short it is.
 * @param {Strip} strip
 * @param {Area} area
 * @param {boolean} isUpright
 */
function barPatches({ count, ground, stretches }, area, isUpright) {
    const length = isUpright ? area.height : area.width;
    /** @type {Patch[]} */
    const patches = [];
    let reached = 0;
    /** @type {(end: number, paint: Paint, job?: Job) => void} */
    const extendTo = (end, paint, job) => {
        const { x, y, width, height } = area;
        const size = end - reached;
        if (size > 0 && isUpright)
            patches.push({ x, y: y + length - end, width, height: size, paint, job });
        else if (size > 0)
            patches.push({ x: x + reached, y, width: size, height, paint, job });
        reached = Math.max(reached, end);
    };
    for (const stretch of stretches.filter(each => each.count > 0)) {
        const end = Math.round(length * (stretch.first + stretch.count) / count);
        extendTo(Math.round(length * stretch.first / count), ground);
        extendTo(Math.min(Math.max(end, 1), length), stretch.paint, stretch.job);
    }
    extendTo(length, ground);
    return patches;
}

/**
 * What is left of a tile below its name.
 * @param {Tile} tile
 * @param {Scale} scale
 * @returns {Area}
 */
function faceOf({ x, y, width, height }, scale) {
    const label = scale.look === "square" ? 0 : LABEL_HEIGHT;
    return { x, y: y + label, width, height: height - label };
}

/**
 * GPUs lie below the CPUs, where the tile is large enough.
 * @param {Tile} tile
 * @param {Scale} scale
 * @param {Picture} picture
 */
function patchesOf(tile, scale, { body, gpus }) {
    const face = faceOf(tile, scale);
    /** @type {(strip: Strip, area: Area, isUpright: boolean) => Patch[]} */
    const patchesIn = (strip, area, isUpright) => {
        const grid = scale.look === "cells" && cellGrid(strip, area);
        return grid ? cellPatches(strip, area, grid) : barPatches(strip, area, isUpright);
    };
    if (!gpus || face.height < 12)
        return patchesIn(body, face, scale.look === "square");
    const height = Math.max(Math.round(face.height / 6), 3);
    const gap = scale.look === "cells" ? 3 : 1;
    return [
        ...patchesIn(body, { ...face, height: face.height - height - gap }, scale.look === "square"),
        ...patchesIn(gpus, { ...face, y: face.y + face.height - height, height }, false),
    ];
}

/**
 * @param {Area} area
 * @param {number} width
 * @param {number} height
 * @returns {Area}
 */
function middleOf(area, width, height = width) {
    const x = area.x + Math.round((area.width - width) / 2);
    return { x, y: area.y + Math.round((area.height - height) / 2), width, height };
}

/**
 * A square with the paint's sign.
 * @param {Painter} painter
 * @param {Area} area
 * @param {Paint} paint
 */
function paintBadge(painter, area, paint) {
    const colour = painter.resolve(paint.colour);
    painter.paint(area, { colour });
    if (paint.sign && area.height >= SMALL_BADGE_SIDE)
        painter.write(area, paint.sign, Math.min(area.height, 11), isDark(colour) ? "#fff" : "#000");
}

/**
 * On a light plate if the face has room for one, since it may lie on any paint.
 * @param {Painter} painter
 * @param {Area} face
 * @param {string} text
 */
function paintText(painter, face, text) {
    const size = face.height >= 24 ? 12 : 10;
    const width = Math.ceil(0.68 * size * text.length) + 4;
    if (!text || face.width < width)
        return;
    painter.paint(middleOf(face, width, size + 2), TEXT_PLATE);
    painter.write(face, text, size, "#18202c");
}

/** @type {Paint} */
const TEXT_PLATE = { colour: "#ffffffd0" };
/** @type {Paint} */
const HALO = { colour: "--card" };

/** @param {ClusterNode} node */
function hasSign({ status }) {
    return status in PAINTS && Boolean(PAINTS[status].sign);
}

/**
 * A fault must be seen on the smallest tile, so its badge may be larger than that.
 * @param {Painter} painter
 * @param {Tile} tile
 * @param {Scale} scale
 * @param {boolean} mayEnlarge
 */
function paintSigns(painter, tile, scale, mayEnlarge) {
    const { node } = tile;
    const face = faceOf(tile, scale);
    const room = Math.min(face.height, BADGE_SIDE);
    /** @type {(paint: Paint, isFault: boolean, at: Area) => void} */
    const badge = (paint, isFault, at) => {
        const side = isFault && mayEnlarge ? Math.max(room, SMALL_BADGE_SIDE) : room;
        if (side > room)
            painter.paint(middleOf(at, side + 2), HALO);
        paintBadge(painter, middleOf(at, side), paint);
    };
    const corner = { x: face.x + face.width - room, y: face.y, width: room, height: room };
    if (hasSign(node))
        badge(PAINTS[node.status], isOutOfService(node), face);
    if (node.cables.length > 0 && (!hasSign(node) || face.width > 2 * room))
        badge(PAINTS.cable, true, corner);
}

/**
 * @param {Painter} painter
 * @param {Tile[]} tiles
 * @param {Scale} scale
 * @param {Colouring} colouring
 * @param {Emphasis} emphasis
 */
function paintTiles(painter, tiles, scale, colouring, { nodes, jobs, selected }) {
    const { context } = painter;
    const opacityOf = (/** @type {Tile} */ tile) => !nodes || nodes.has(tile.node) ? 1 : FAINT;
    for (const tile of tiles) {
        if (opacityOf(tile) === FAINT && scale.height < MIN_TEXT_HEIGHT) { // it would be noise
            context.globalAlpha = 1;
            painter.paint(tile, PAINTS.absent);
            continue;
        }
        const picture = colouring.picture(tile.node);
        for (const patch of patchesOf(tile, scale, picture)) {
            const isAside = jobs && patch.job && !jobs.has(patch.job);
            context.globalAlpha = isAside ? FAINT : opacityOf(tile);
            painter.paint(patch, patch.paint);
        }
        context.globalAlpha = opacityOf(tile);
        if (picture.text && scale.height >= MIN_TEXT_HEIGHT)
            paintText(painter, faceOf(tile, scale), picture.text());
    }
    const faults = tiles.filter(({ node }) => isOutOfService(node) || node.cables.length > 0);
    for (const tile of tiles.filter(({ node }) => hasSign(node) || node.cables.length > 0)) {
        context.globalAlpha = opacityOf(tile);
        paintSigns(painter, tile, scale, faults.length <= MAX_ENLARGED_BADGES);
    }
    context.globalAlpha = 1;
    context.lineWidth = 2;
    context.strokeStyle = painter.resolve("--ink");
    for (const tile of tiles.filter(each => each.node === selected))
        context.strokeRect(tile.x - 2, tile.y - 2, tile.width + 4, tile.height + 4);
}
/*]]>*/
