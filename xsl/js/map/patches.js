// SPDX-License-Identifier: GPL-2.0-or-later
// A node's picture, cut into the rectangles that fill its tile.

import { clamp, isWithin } from "../util/collections.js";

const LABEL_HEIGHT = 15;
const MAX_CELLS = 256;
const MIN_CELL_HEIGHT = 3;
const MIN_HEIGHT_FOR_GPUS = 12;

/**
 * The grid for a strip's cells; null if there is no room for a grid.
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
        const stretch = stretches.find(each => isWithin(cell, each.first, each.count));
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
 * A bar fills from the left, or if upright from the bottom. Its first stretch gets a pixel or more.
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
        extendTo(clamp(end, 1, length), stretch.paint, stretch.job);
    }
    extendTo(length, ground);
    return patches;
}

/**
 * What is left of a tile below the node's name.
 * @param {Tile} tile
 * @param {Scale} scale
 * @returns {Area}
 */
export function faceOf({ x, y, width, height }, scale) {
    const label = scale.look === "square" ? 0 : LABEL_HEIGHT;
    return { x, y: y + label, width, height: height - label };
}

/**
 * GPUs lie below the CPUs, where the tile is large enough.
 * @param {Tile} tile
 * @param {Scale} scale
 * @param {Picture} picture
 */
export function patchesOf(tile, scale, { body, gpus }) {
    const face = faceOf(tile, scale);
    /** @type {(strip: Strip, area: Area, isUpright: boolean) => Patch[]} */
    const patchesIn = (strip, area, isUpright) => {
        const grid = scale.look === "cells" && cellGrid(strip, area);
        return grid ? cellPatches(strip, area, grid) : barPatches(strip, area, isUpright);
    };
    if (!gpus || face.height < MIN_HEIGHT_FOR_GPUS)
        return patchesIn(body, face, scale.look === "square");
    const height = Math.max(Math.round(face.height / 6), 3);
    const gap = scale.look === "cells" ? 3 : 1;
    const above = { ...face, height: face.height - height - gap };
    const below = { ...face, y: face.y + face.height - height, height };
    return [...patchesIn(body, above, scale.look === "square"), ...patchesIn(gpus, below, false)];
}
