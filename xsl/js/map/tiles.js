// SPDX-License-Identifier: GPL-2.0-or-later
// Painting the nodes. Ten thousand elements are slow to restyle, so nodes go on a canvas.

import { isOutOfService } from "../data/cluster.js";
import { PAINTS, paintRings, writeSign } from "./paint.js";
import { faceOf, patchesOf } from "./patches.js";

const MIN_TEXT_HEIGHT = 22;
const MIN_FAINT_HEIGHT = 14;
const FAINT = 0.16;
const BADGE_SIDE = 15;
export const SMALL_BADGE_SIDE = 9;
const MAX_LARGE_RINGS = 64; // large rings go around tiles so small and few as to be missed
const MAX_RINGS = 1000; // more tiles are seen without, and their rings would be slow to paint
const MAX_ENLARGED_BADGES = 400; // more badges would hide the nodes between them
const LONGER_THAN_ANY_MAP = 20000;

/** @type {Paint} */
const TEXT_PLATE = { colour: "#ffffffd0" };
/** @type {Paint} */
const HALO = { colour: "--card" };
/** @type {Paint} */
const CROSSHAIR = { colour: "--ink" };

/**
 * @param {Area} area
 * @param {number} width
 * @param {number} height
 * @returns {Area}
 */
export function middleOf(area, width, height = width) {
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
 * The text may lie on any paint, so it gets a light plate. Text that does not fit is left out.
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
export function hasSign({ status }) {
    return status in PAINTS && Boolean(PAINTS[status].sign);
}

/**
 * The tiles that get a badge larger than the tile.
 * @param {Tile[]} tiles
 * @param {Scale} scale
 */
export function enlargedTiles(tiles, scale) {
    const faults = tiles.filter(({ node }) => isOutOfService(node) || node.cables.length > 0);
    return scale.height < SMALL_BADGE_SIDE && faults.length <= MAX_ENLARGED_BADGES ? faults : [];
}

/**
 * A fault must be seen on the smallest tile, so a fault's badge may be larger than the tile.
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
    const signed = mayEnlarge ? middleOf(face, SMALL_BADGE_SIDE) : face;
    if (hasSign(node))
        badge(PAINTS[node.status], isOutOfService(node), face);
    if (node.cables.length === 0)
        return;
    if (!hasSign(node) || face.width >= 3 * room)
        badge(PAINTS.cable, true, corner);
    else // there is room for one sign only, so the cable gets a frame around that sign
        paintRings(painter, [signed], 0, 2, "--cable");
}

/**
 * @param {Painter} painter
 * @param {Tile} tile
 * @param {Scale} scale
 * @param {Picture} picture
 * @param {(job: Job | undefined) => boolean} isFaint  Whether a job's patches are faint.
 */
function paintPicture(painter, tile, scale, picture, isFaint) {
    for (const patch of patchesOf(tile, scale, picture)) {
        painter.context.globalAlpha = isFaint(patch.job) ? FAINT : 1;
        painter.paint(patch, patch.paint);
    }
    painter.context.globalAlpha = isFaint(undefined) ? FAINT : 1;
    if (picture.text && scale.height >= MIN_TEXT_HEIGHT)
        paintText(painter, faceOf(tile, scale), picture.text());
}

/**
 * The selected tile gets a ring. Among thousands that would not be found, so a small tile is drawn
 * larger, with lines that lead to it from the edges of the map.
 * @param {Painter} painter
 * @param {Tile} tile
 * @param {Scale} scale
 * @param {Picture} picture
 */
function paintSelected(painter, tile, scale, picture) {
    if (scale.height >= BADGE_SIDE) {
        paintRings(painter, [tile], 2, 2, "--ink");
        return;
    }
    const large = { ...middleOf(tile, BADGE_SIDE), node: tile.node };
    painter.paint(middleOf(tile, LONGER_THAN_ANY_MAP, 1), CROSSHAIR);
    painter.paint(middleOf(tile, 1, LONGER_THAN_ANY_MAP), CROSSHAIR);
    painter.paint(middleOf(large, BADGE_SIDE + 8), HALO);
    paintPicture(painter, large, scale, picture, () => false);
    paintSigns(painter, large, scale, false);
    paintRings(painter, [large], 3, 2, "--ink");
}

/**
 * Tiles that stand out get a ring, since an idle tile is as pale as a faint tile. Small faint tiles
 * are left blank, as they would be noise.
 * @param {Painter} painter
 * @param {Tile[]} tiles
 * @param {Scale} scale
 * @param {Colouring} colouring
 * @param {Emphasis} emphasis
 */
export function paintTiles(painter, tiles, scale, colouring, { nodes, jobs, selected, planned }) {
    const isLit = (/** @type {Tile} */ tile) => !nodes || nodes.has(tile.node);
    const isBlank = (/** @type {Tile} */ tile) => !isLit(tile) && scale.height < MIN_FAINT_HEIGHT;
    const drawn = tiles.filter(tile => !isBlank(tile));
    const signed = drawn.filter(({ node }) => hasSign(node) || node.cables.length > 0);
    const mayEnlarge = enlargedTiles(drawn, scale).length > 0;
    const lit = nodes ? drawn.filter(isLit) : [];
    const ringed = lit.length <= MAX_RINGS ? lit : [];

    tiles.filter(isBlank).forEach(tile => painter.paint(tile, PAINTS.absent));
    paintRings(painter, ringed.map(tile => faceOf(tile, scale)), 0.5, 1, "--soft");
    for (const tile of drawn) {
        paintPicture(painter, tile, scale, colouring.picture(tile.node),
            job => !isLit(tile) || Boolean(job && jobs && !jobs.has(job)));
    }
    painter.context.globalAlpha = 1;
    const kept = tiles.filter(tile => planned.has(tile.node)).map(tile => faceOf(tile, scale));
    paintRings(painter, kept, 1, scale.look === "square" ? 2 : 3, "--plan");
    for (const tile of signed) {
        painter.context.globalAlpha = isLit(tile) ? 1 : FAINT;
        paintSigns(painter, tile, scale, mayEnlarge);
    }
    painter.context.globalAlpha = 1;
    if (scale.height < SMALL_BADGE_SIDE && ringed.length <= MAX_LARGE_RINGS)
        paintRings(painter, ringed, 3, 2, "--accent");
    for (const tile of tiles.filter(each => each.node === selected))
        paintSelected(painter, tile, scale, colouring.picture(tile.node));
}
