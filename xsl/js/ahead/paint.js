// SPDX-License-Identifier: GPL-2.0-or-later
// Painting the days ahead: the bars of nodes, and the stacked load of folded lanes.

import { capacityOf, spanOf } from "../data/bars.js";
import { PAINTS, inkOn, paintRings } from "../map/paint.js";
import { placeBars, xOf } from "./lanes.js";
import { LOAD_KINDS, SLICES } from "./load.js";

/** @typedef {Area & {bar: Bar}} Placed */

const FAINT = 0.25;
const MIN_LABEL_HEIGHT = 8;
const LABEL_MARGIN = 4;

/** @type {Paint} */
const BLANK = { colour: "--card" };

/** @param {string} kind  Of a bar or of a load. */
export function paintOfKind(kind) {
    return { running: PAINTS.used, others: PAINTS.taken }[kind] || PAINTS[kind];
}

/**
 * @param {Painter} painter
 * @param {Area} area
 * @param {Load} load
 */
export function paintLoad(painter, area, { cpus, kinds }) {
    const stack = new Float64Array(SLICES);
    const bottom = area.y + area.height;
    const xOfSlice = (/** @type {number} */ i) => area.x + Math.round(area.width * i / SLICES);
    const layers = LOAD_KINDS.filter(kind => kinds.has(kind)).map(kind => {
        const slices = /** @type {Float64Array} */ (kinds.get(kind));
        const shape = new Path2D();
        let y = bottom;
        shape.moveTo(area.x, bottom);
        for (let i = 0; i < SLICES; i++) {
            stack[i] += slices[i];
            const next = bottom - area.height * stack[i] / cpus;
            if (next !== y) {
                shape.lineTo(xOfSlice(i), y);
                shape.lineTo(xOfSlice(i), next);
                y = next;
            }
        }
        shape.lineTo(xOfSlice(SLICES), y);
        shape.lineTo(xOfSlice(SLICES), bottom);
        return { shape, kind };
    });
    painter.paint(area, PAINTS.idle);
    for (const { shape, kind } of layers.reverse())
        painter.paintShape(shape, paintOfKind(kind));
}

/**
 * Where one job or reservation fills neighbouring lanes, its bars become one, with room for a name.
 * @param {Placed[]} placed  From the top down.
 */
function joinNeighbours(placed) {
    /** @type {Map<Job | Facts | undefined, Placed>} */
    const last = new Map();
    return placed.filter(each => {
        const subject = each.bar.job || each.bar.reservation;
        const above = subject && last.get(subject);
        if (above && above.y + above.height + 1 === each.y) {
            above.height += 1 + each.height;
            return false;
        }
        last.set(subject, each);
        return true;
    });
}

/**
 * The names that a bar may bear, from the longest down.
 * @param {Bar} bar
 */
function labelsOf({ kind, job, reservation }) {
    if (job)
        return [[job.facts.step, job.facts.owner].filter(Boolean).join(" "), job.facts.step];
    if (reservation)
        return [reservation.reservation];
    return PAINTS[kind].sign ? [`${PAINTS[kind].sign} ${kind}`] : [];
}

/**
 * A name stands at the end of its bar if a running job may lie over the start.
 * @param {Painter} painter
 * @param {Placed} placed
 * @param {string} ink
 */
function writeLabel(painter, placed, ink) {
    const size = Math.min(placed.height, 11);
    const fits = (/** @type {string} */ text) =>
        0.64 * size * text.length + 2 * LABEL_MARGIN <= placed.width;
    const label = placed.height >= MIN_LABEL_HEIGHT && labelsOf(placed.bar).find(fits);
    const isAtEnd = placed.bar.cpus === 0 && placed.bar.from <= 0;
    if (!label)
        return;
    const x = placed.x + (isAtEnd ? placed.width - LABEL_MARGIN : LABEL_MARGIN);
    painter.context.textAlign = isAtEnd ? "right" : "left";
    painter.write({ ...placed, x, width: 0 }, label, size, ink);
}

/**
 * Bars are painted in this order: states, reservations, plans, and what holds CPUs now.
 * @param {Placed} placed
 */
function layerOf({ bar }) {
    if (bar.cpus > 0)
        return 3;
    if (bar.job)
        return 2;
    return bar.reservation ? 1 : 0;
}

/**
 * @param {Painter} painter
 * @param {Outlook} outlook
 * @param {Lane[]} lanes  Each of one node.
 * @param {(node: ClusterNode) => Bar[]} barsOn
 * @param {Set<Job>} lit  If the set has any job, all other bars are faint.
 */
export function paintNodeLanes(painter, { chart, paintOfJob, wantsJob }, lanes, barsOn, lit) {
    const isLit = (/** @type {Placed} */ { bar: { job } }) => Boolean(job && lit.has(job));
    const placed = lanes.flatMap(lane => {
        const [node] = lane.nodes;
        return placeBars(chart, lane, barsOn(node), capacityOf(node, barsOn(node)));
    });
    lanes.forEach(lane => painter.paint(areaOf(chart, lane), PAINTS.idle));
    const joined = joinNeighbours(placed).sort((a, b) => layerOf(a) - layerOf(b));
    for (const each of joined) {
        const { kind, job } = each.bar;
        const isFaint = lit.size > 0 ? !isLit(each) : job && !wantsJob(job);
        const paint = job && kind === "running" ? paintOfJob(job) : paintOfKind(kind);
        painter.paint(each, BLANK); // a faint bar must not look free
        painter.context.globalAlpha = isFaint ? FAINT : 1;
        painter.paint(each, paint);
        if (kind === "planned")
            paintRings(painter, [each], -0.5, 1, "--plan");
        painter.context.globalAlpha = 1;
        writeLabel(painter, each, isFaint ? painter.resolve("--soft") : inkOn(painter, paint));
    }
    paintRings(painter, joined.filter(isLit), 0.5, 1, "--ink");
}

/**
 * Write the names of reservations on a load.
 * @param {Painter} painter
 * @param {Chart} chart
 * @param {Area} area
 * @param {Bar[]} bars  Of the reservations that have all nodes of the load.
 */
export function nameReservations(painter, chart, area, bars) {
    for (const bar of bars) {
        const x = xOf(chart, bar.from);
        const placed = { ...area, bar, x, width: xOf(chart, bar.until) - x };
        writeLabel(painter, placed, inkOn(painter, PAINTS.reserved));
    }
}

/**
 * Outline the time of a job in each folded lane that has any of the job's nodes.
 * @param {Painter} painter
 * @param {Chart} chart
 * @param {Lane[]} lanes
 * @param {Job} job
 */
export function outlineJob(painter, chart, lanes, job) {
    const nodes = new Set([...job.nodes, ...job.planned]);
    const { from, until } = spanOf(job.facts);
    const x = xOf(chart, from);
    const areas = lanes.filter(lane => lane.nodes.some(node => nodes.has(node)))
        .map(lane => ({ ...areaOf(chart, lane), x, width: xOf(chart, until) - x }));
    paintRings(painter, areas, 0, 2, "--ink");
}

/**
 * @param {Chart} chart
 * @param {Lane} lane
 * @returns {Area}
 */
export function areaOf({ left, width, laneHeight }, { y }) {
    return { x: left, y, width, height: laneHeight - 1 };
}
