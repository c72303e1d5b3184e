/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Painting the nodes. Ten thousand elements would take a second to restyle; a canvas does not.
/* global isOutOfService, PAINTS, writeSign, faceOf, patchesOf */
/* exported hasSign, paintTiles */

/**
 * What stands out. All else is faint.
 * @typedef {object} Emphasis
 * @property {Set<ClusterNode> | null} nodes  null for all.
 * @property {Set<Job> | null} jobs
 * @property {ClusterNode | undefined} selected
 */

const MIN_TEXT_HEIGHT = 14;
const FAINT = 0.16;
const BADGE_SIDE = 15;
const SMALL_BADGE_SIDE = 9;
const MAX_ENLARGED_BADGES = 400; // more would hide the nodes between them

/** @type {Paint} */
const TEXT_PLATE = { colour: "#ffffffd0" };
/** @type {Paint} */
const HALO = { colour: "--card" };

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
    painter.paint(area, { colour: paint.colour });
    if (area.height >= SMALL_BADGE_SIDE)
        writeSign(painter, area, paint);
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
