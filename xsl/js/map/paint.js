// SPDX-License-Identifier: GPL-2.0-or-later
// What the map is painted with. No two paints of one legend differ by their colour alone.

import { valueFor } from "../util/collections.js";

const TEXTURE_SIZE = 4;
const SIGN_SIZE = 11;

/**
 * Whether each point of a texture has ink.
 * @type {Record<string, (x: number, y: number) => boolean>}
 */
const TEXTURES = {
    rising: (x, y) => (x + y) % TEXTURE_SIZE === 0,
    falling: (x, y) => x === y,
    level: (x, y) => y === 0,
    upright: x => x === 0,
    grid: (x, y) => x === 0 || y === 0,
    dots: (x, y) => x < 2 && y < 2,
    specks: (x, y) => x === 0 && y === 0,
    checks: (x, y) => (x < 2) === (y < 2),
};

/**
 * The paints for the statuses of nodes and the parts of resources.
 * @type {Record<string, Paint>}
 */
export const PAINTS = {
    idle: { colour: "--idle" },
    used: { colour: "--used" },
    taken: { colour: "--taken" },
    free: { colour: "--free" },
    stranded: { colour: "--stranded", texture: "rising" },
    unavailable: { colour: "--unavailable", texture: "grid" },
    unknown: { colour: "--unknown", texture: "dots" },
    unlisted: { colour: "--unlisted", texture: "upright" },
    absent: { colour: "--absent" },
    down: { colour: "--down", texture: "rising", sign: "✕" },
    drained: { colour: "--drained", texture: "falling", sign: "−" },
    draining: { colour: "--draining", texture: "upright", sign: "▼" },
    reserved: { colour: "--reserved", texture: "level", sign: "◆" },
    off: { colour: "--off", sign: "○" },
    planned: { colour: "--planned", texture: "falling" },
    cable: { colour: "--cable", sign: "!" },
};

/**
 * The paints for the largest users or partitions, and the like. None is green, which means free.
 * @type {Paint[]}
 */
export const CATEGORY_PAINTS = [
    { colour: "#5c9ce6", sign: "A" },
    { colour: "#f5a0c3", sign: "B", texture: "falling" },
    { colour: "#e0b98a", sign: "C", texture: "level" },
    { colour: "#c7a0f0", sign: "D", texture: "dots" },
    { colour: "#f4e66b", sign: "E", texture: "upright" },
    { colour: "#6fd6f0", sign: "F", texture: "checks" },
    { colour: "#f59578", sign: "G", texture: "grid" },
    { colour: "#a9b4f5", sign: "H", texture: "rising" },
];

/** @type {Paint} */
export const OTHERS_PAINT = { colour: "--others", texture: "specks" };

/**
 * Size and clear a canvas. The painter that is returned works in CSS pixels and the present theme.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function painterFor(canvas, width, height) {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const theme = getComputedStyle(document.documentElement);
    /** @type {Map<Paint, string | CanvasPattern>} */
    const styles = new Map();
    /** @type {Paint | undefined} Setting a style costs more than filling a tile. */
    let lastPaint;
    /** @param {string} colour */
    const resolve = colour => colour.startsWith("--") ? theme.getPropertyValue(colour) : colour;
    /** @param {Paint} paint */
    const styleOf = ({ colour, texture }) =>
        texture ? patternOf(context, resolve(colour), TEXTURES[texture]) : resolve(colour);
    /** @param {Paint} paint */
    const use = paint => {
        if (paint !== lastPaint)
            context.fillStyle = valueFor(styles, paint, () => styleOf(paint));
        lastPaint = paint;
    };

    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    canvas.style.width = `${width}px`;
    canvas.style.height = `${height}px`;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.textAlign = "center";
    context.textBaseline = "middle";
    return {
        context,
        resolve,
        /** @type {(area: Area, paint: Paint) => void} */
        paint(area, paint) {
            use(paint);
            context.fillRect(area.x, area.y, area.width, area.height);
        },
        /** @type {(shape: Path2D, paint: Paint) => void} */
        paintShape(shape, paint) {
            use(paint);
            context.fill(shape);
        },
        /** @type {(area: Area, text: string, size: number, colour: string) => void} */
        write(area, text, size, colour) {
            context.font = `600 ${size}px system-ui, sans-serif`;
            context.fillStyle = colour;
            lastPaint = undefined;
            context.fillText(text, area.x + area.width / 2, area.y + area.height / 2 + 0.5);
        },
    };
}

/**
 * @param {CanvasRenderingContext2D} target
 * @param {string} colour  "#RRGGBB"
 * @param {(x: number, y: number) => boolean} hasInk
 */
function patternOf(target, colour, hasInk) {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = TEXTURE_SIZE;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.fillStyle = colour;
    context.fillRect(0, 0, TEXTURE_SIZE, TEXTURE_SIZE);
    context.fillStyle = isDark(colour) ? "#ffffff48" : "#00000040";
    for (let x = 0; x < TEXTURE_SIZE; x++) {
        for (let y = 0; y < TEXTURE_SIZE; y++) {
            if (hasInk(x, y))
                context.fillRect(x, y, 1, 1);
        }
    }
    return target.createPattern(canvas, "repeat") || colour;
}

/**
 * Write the paint's sign, if there is one, on an area that has the paint's colour.
 * @param {Painter} painter
 * @param {Area} area
 * @param {Paint} paint
 */
export function writeSign(painter, area, paint) {
    if (paint.sign)
        painter.write(area, paint.sign, Math.min(area.height, SIGN_SIZE), inkOn(painter, paint));
}

/**
 * The colour for text on a paint.
 * @param {Painter} painter
 * @param {Paint} paint
 */
export function inkOn(painter, { colour }) {
    return isDark(painter.resolve(colour)) ? "#ffffff" : "#000000";
}

/** @param {string} colour  "#RRGGBB" */
function isDark(colour) {
    const [red, green, blue] = (colour.match(/\w\w/g) || []).map(hex => parseInt(hex, 16));
    return 0.3 * red + 0.6 * green + 0.1 * blue < 120;
}

/**
 * @param {Painter} painter
 * @param {Area[]} areas
 * @param {number} distance  From an area to the middle of its ring.
 * @param {number} thickness
 * @param {string} colour
 */
export function paintRings({ context, resolve }, areas, distance, thickness, colour) {
    context.lineWidth = thickness;
    context.strokeStyle = resolve(colour);
    for (const { x, y, width, height } of areas)
        context.strokeRect(x - distance, y - distance, width + 2 * distance, height + 2 * distance);
}
