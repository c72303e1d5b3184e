// SPDX-License-Identifier: GPL-2.0-or-later
// The mouse, the finger and the keyboard on the days ahead. The chart is one stop for Tab: a
// cursor, which the arrows move from lane to lane, and from bar to bar.

import { clamp, isWithin } from "../util/collections.js";
import { byId, closestTo, element, isForBrowser, position } from "../util/dom.js";
import { formatNumber, plural } from "../util/format.js";
import { barsIn, capacityOf } from "../data/bars.js";
import { nodesNamed } from "../data/cluster.js";
import { choose, currentPage, pointAtJob, toggleSelection } from "../state.js";
import { lightRow } from "../view/job_table.js";
import { zoomIn, zoomOut } from "../map/bar.js";
import { covers } from "../map/layout.js";
import {
    hideTip, onPointerLeave, showTip, showTipAtCursor, tipOfBox, tipOfNode,
} from "../map/pointer.js";
import { KIND_LABELS, currentOutlook } from "./ahead.js";
import { placeBars, xOf } from "./lanes.js";
import { SLICES, loadAt } from "./load.js";
import { areaOf } from "./paint.js";
import { formatTimeAhead, ticksOf } from "./time.js";

/**
 * A point of the chart. A point without a time lies on the lane's name.
 * @typedef {{lane: Lane, time?: number, bar?: Bar}} Spot
 */

const LANES_PER_PAGE = 10;

const cursor = {
    nodeId: "", // a node of the cursor's lane
    stop: 0, // among the stops of that lane
};

/** @param {Lane} lane  Of one node. */
function placedBarsOf(lane) {
    const [node] = lane.nodes;
    const bars = barsIn(currentPage().cluster)(node);
    return placeBars(currentOutlook().chart, lane, bars, capacityOf(node, bars));
}

/**
 * @param {Bar} bar
 * @param {ClusterNode} node
 */
function describeBar({ kind, from, until, cpus, job, reservation }, node) {
    const { cluster } = currentPage();
    const end = until < Infinity ? `until ${formatTimeAhead(cluster, until)}` : "with no known end";
    const time = from > 0 ? `from ${formatTimeAhead(cluster, from)} ${end}` : end;
    if (reservation) {
        const isPartial = nodesNamed(cluster, reservation.partial_nodes).includes(node);
        return `reservation ${reservation.reservation}: ${isPartial ? "some cores " : ""}${time}`;
    }
    const what = `${cpus > 0 ? `${plural(cpus, "CPU")} ` : ""}${KIND_LABELS[kind] || kind} ${time}`;
    return job ? `${["job", job.facts.step, job.facts.owner].join(" ").trim()}: ${what}` : what;
}

/**
 * For a time without a bar: how many CPUs the node has free, and until when.
 * @param {ClusterNode} node
 * @param {number} time
 */
function describeHole(node, time) {
    const { cluster } = currentPage();
    const bars = barsIn(cluster)(node);
    const held = bars.reduce((sum, bar) => sum + (bar.until > time ? bar.cpus : 0), 0);
    const until = Math.min(...bars.map(bar => bar.from).filter(from => from > time));
    const end = until < Infinity ? `, until ${formatTimeAhead(cluster, until)}` : "";
    const free = plural(capacityOf(node, bars) - held, "CPU");
    return `${formatTimeAhead(cluster, time)}: ${free} free${end}`;
}

/**
 * @param {Load} load
 * @param {number} time
 */
function describeLoad(load, time) {
    const slice = clamp(Math.floor(SLICES * time / currentOutlook().chart.seconds), 0, SLICES - 1);
    const parts = loadAt(load, slice)
        .map(([kind, cpus]) => `${formatNumber(cpus)} ${KIND_LABELS[kind] || kind}`);
    return `${formatTimeAhead(currentPage().cluster, time)}, CPUs: ${parts.join(", ")}`;
}

/**
 * @param {Spot} spot
 * @returns {Content[]}
 */
function tipOfSpot({ lane, time, bar }) {
    const { chart, loads } = currentOutlook();
    const [node] = lane.nodes;
    if (time === undefined)
        return lane.box ? tipOfBox(lane.box) : tipOfNode(node, undefined);
    if (lane.box)
        return [element("b", lane.name), describeLoad(loads[chart.lanes.indexOf(lane)], time)];
    return [element("b", lane.name), bar ? describeBar(bar, node) : describeHole(node, time)];
}

/**
 * A folded lane opens. Otherwise the job of a bar is selected, or else the node.
 * @param {Spot} spot
 */
function activate({ lane, bar }) {
    if (lane.box)
        choose({ switch: lane.box.name });
    else if (bar && bar.job)
        toggleSelection(bar.job, undefined);
    else
        toggleSelection(undefined, lane.nodes[0]);
}

// --- The keyboard

/**
 * Where the cursor can stand: on the whole lane, and on each bar or, in a folded lane, each tick.
 * @param {Lane} lane
 * @returns {(Spot & {area: Area})[]}
 */
function stopsOf(lane) {
    const { chart } = currentOutlook();
    const whole = areaOf(chart, lane);
    const withName = { ...whole, x: chart.sectionWidth };
    withName.width += chart.left - chart.sectionWidth;
    const times = [0, ...ticksOf(currentPage().cluster, chart).map(tick => tick.time)];
    const stops = lane.box
        ? times.map(time => ({ lane, time, area: { ...whole, x: xOf(chart, time), width: 3 } }))
        : placedBarsOf(lane).map(area => ({ lane, time: area.bar.from, bar: area.bar, area }));
    return [{ lane, area: withName }, ...stops.sort((a, b) => a.area.x - b.area.x)];
}

/** The index of the cursor's lane; 0 if the cursor's node is not on the chart. */
function cursorIndex() {
    const { lanes } = currentOutlook().chart;
    return Math.max(lanes.findIndex(lane => lane.nodes.some(node => node.id === cursor.nodeId)), 0);
}

/** Undefined on a chart without lanes. */
function cursorStop() {
    const lane = currentOutlook().chart.lanes[cursorIndex()];
    const stops = lane ? stopsOf(lane) : [];
    cursor.stop = clamp(cursor.stop, 0, stops.length - 1);
    return stops[cursor.stop];
}

export function laneCursorNodeId() {
    return cursor.nodeId;
}

/** @param {string} nodeId */
export function moveLaneCursor(nodeId = cursor.nodeId) {
    if (nodeId !== cursor.nodeId)
        Object.assign(cursor, { nodeId, stop: 0 });
    const stop = cursorStop();
    byId("lane-cursor").hidden = !stop;
    if (!stop)
        return;
    const lines = tipOfSpot(stop).map(line => typeof line === "string" ? line : line.textContent);
    position(byId("lane-cursor"), stop.area);
    byId("lane-cursor").setAttribute("aria-label", lines.join(", "));
}

function tipAtCursor() {
    showTipAtCursor(byId("lane-cursor"), tipOfSpot(cursorStop()));
}

/** @param {KeyboardEvent} event */
function onCursorKey(event) {
    const { lanes } = currentOutlook().chart;
    const index = cursorIndex();
    /** @type {Record<string, number>} */
    const targets = {
        ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: lanes.length - 1,
        PageUp: index - LANES_PER_PAGE, PageDown: index + LANES_PER_PAGE,
    };
    if (isForBrowser(event))
        return;
    cursor.nodeId = lanes[index].nodes[0].id;
    if (event.key in targets)
        moveLaneCursor(lanes[clamp(targets[event.key], 0, lanes.length - 1)].nodes[0].id);
    else if (event.key === "ArrowLeft" || event.key === "ArrowRight")
        cursor.stop += event.key === "ArrowLeft" ? -1 : 1;
    else if (event.key === "Enter" || event.key === " ")
        activate(cursorStop());
    else if (event.key === "+" || event.key === "=")
        zoomIn(lanes[index].nodes[0]);
    else if (event.key === "-")
        zoomOut();
    else
        return;
    event.preventDefault();
    moveLaneCursor();
    byId("lane-cursor").scrollIntoView({ block: "nearest" });
    tipAtCursor();
}

// --- The mouse and the finger

/**
 * The time under the pointer; undefined over the names.
 * @param {MouseEvent} event
 */
function timeAt(event) {
    const { left, width, seconds } = currentOutlook().chart;
    const x = event.clientX - byId("chart").getBoundingClientRect().x;
    return x >= left ? seconds * (x - left) / width : undefined;
}

/**
 * @param {MouseEvent} event
 * @returns {Spot | undefined}
 */
function spotAt(event) {
    const { chart } = currentOutlook();
    const origin = byId("chart").getBoundingClientRect();
    const [x, y] = [event.clientX - origin.x, event.clientY - origin.y];
    const lane = chart.lanes.find(each => isWithin(y, each.y, chart.laneHeight));
    if (!lane || x < chart.sectionWidth)
        return undefined;
    const inLane = Math.min(y, lane.y + chart.laneHeight - 1.5); // the gap counts as the lane's
    const placed = lane.box ? [] : placedBarsOf(lane).filter(area => covers(area, x, inLane));
    return { lane, time: timeAt(event), bar: placed.map(area => area.bar).pop() };
}

/** @param {PointerEvent} event */
function onChartMove(event) {
    if (event.pointerType === "touch")
        return;
    const spot = spotAt(event);
    const job = spot && spot.bar && spot.bar.job;
    pointAtJob(job);
    lightRow(job);
    showTip(spot ? tipOfSpot(spot) : [], event.clientX, event.clientY);
}

/** @param {MouseEvent} event */
function onChartClick(event) {
    const spot = spotAt(event);
    if (!spot || closestTo(event, "a"))
        return;
    moveLaneCursor(spot.lane.nodes[0].id);
    activate(spot);
}

/** @param {MouseEvent} event */
function onTotalMove(event) {
    const time = timeAt(event);
    const lines = time === undefined ? [] : [describeLoad(currentOutlook().total, time)];
    showTip(lines, event.clientX, event.clientY);
}

export function listenToAhead() {
    byId("chart").onpointermove = onChartMove;
    byId("chart").onpointerleave = onPointerLeave;
    byId("chart").onclick = onChartClick;
    byId("total").onpointermove = onTotalMove;
    byId("total").onpointerleave = hideTip;
    byId("lane-cursor").onkeydown = onCursorKey;
    byId("lane-cursor").onfocus = tipAtCursor;
    byId("lane-cursor").onblur = hideTip;
}
