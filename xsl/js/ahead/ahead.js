// SPDX-License-Identifier: GPL-2.0-or-later
// The days ahead: the nodes from the top down as on the map, with time running to the right.

import { byId, element, fill, position, showOptions } from "../util/dom.js";
import { formatDuration } from "../util/format.js";
import { needsNames, scopeOf, selectedNode } from "../data/address.js";
import { awaitedBy } from "../data/answers.js";
import { barsIn } from "../data/bars.js";
import { isBlock, lacks } from "../data/cluster.js";
import { testsOf } from "../data/filter.js";
import { currentPage, pickedJobs } from "../state.js";
import { limitScrolling, showBar, showLegend, windowSize } from "../map/bar.js";
import { colouringFor } from "../map/colourings.js";
import { freeNodesOf, linkToBox } from "../map/frames.js";
import { PAINTS, paintRings, painterFor } from "../map/paint.js";
import { layOutLanes, xOf } from "./lanes.js";
import { LOAD_KINDS, loadOf, sumOfLoads } from "./load.js";
import {
    areaOf, nameReservations, outlineJob, paintLoad, paintNodeLanes, paintOfKind,
} from "./paint.js";
import { OFFERED_HOURS, secondsShown, ticksOf } from "./time.js";

const TOTAL_HEIGHT = 34;
const AXIS_HEIGHT = TOTAL_HEIGHT + 24; // as in ahead.css
const MARGIN = 4;
const NOW_LABEL_WIDTH = 44;

/** @type {Record<string, string>} The kinds that the page does not call by their own names. */
export const KIND_LABELS = {
    others: "other jobs",
    unlisted: "in use by unlisted jobs",
};

/** @type {Paint} */
const GRID = { colour: "--ink" };

/** @type {Outlook} */
let outlook;

export function currentOutlook() {
    return outlook;
}

/**
 * The nodes that the filters leave, and the nodes that are planned for the filters' jobs.
 * @param {Page} page
 */
function nodesShown(page) {
    const { wantsJob, wantsNode } = testsOf(page.shown);
    const { nodes } = scopeOf(page);
    if (page.shown.nodes.length >= nodes.length)
        return nodes;
    const planned = Array.from(page.cluster.jobs.values())
        .flatMap(job => job.planned.length > 0 && wantsJob(job) ? job.planned : []);
    const shown = new Set([...page.shown.nodes, ...planned.filter(wantsNode)]);
    return nodes.filter(node => shown.has(node));
}

/**
 * The kinds that are on the chart.
 * @param {Chart} chart
 * @param {Load} total
 * @param {LegendEntry[]} ofJobs  For the running jobs in the lanes of nodes.
 * @returns {LegendEntry[]}
 */
function legendOf({ lanes, isFolded }, total, ofJobs) {
    const barsOn = barsIn(currentPage().cluster);
    const kinds = isFolded
        ? LOAD_KINDS.filter(kind => total.kinds.has(kind))
        : lanes.flatMap(lane => barsOn(lane.nodes[0]).map(bar => bar.kind));
    const first = ["running", "planned", "reserved"].filter(kind => kinds.includes(kind));
    const entries = Array.from(new Set([...first, ...kinds])).flatMap(kind =>
        kind === "running" && !isFolded && ofJobs.length > 0
            ? ofJobs
            : [{ paint: paintOfKind(kind), label: KIND_LABELS[kind] || kind }]);
    return [{ paint: PAINTS.idle, label: "free" }, ...entries];
}

/**
 * If the input lacks jobs or reservations, the chart may show room that is taken.
 * @param {Cluster} cluster
 */
function showUnlisted(cluster) {
    const kinds = ["jobs", "reservations"].filter(kind => lacks(cluster, kind));
    byId("unlisted").textContent = kinds.length > 0
        ? `This page does not list ${kinds.join(" or ")}, so a hole may be taken.`
        : "";
}

/**
 * The times, and below them the load of all lanes together.
 * @param {Cluster} cluster
 * @param {Chart} chart
 * @param {Load} total
 */
function showAxis(cluster, chart, total) {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("total"));
    const painter = painterFor(canvas, chart.left + chart.width, TOTAL_HEIGHT);
    const ticks = ticksOf(cluster, chart).filter(({ time }) =>
        xOf(chart, time) > chart.left + NOW_LABEL_WIDTH &&
        xOf(chart, time) < chart.left + chart.width - NOW_LABEL_WIDTH);
    fill(byId("ticks"), [{ time: 0, isDay: true, label: "now" }, ...ticks].map(tick => {
        const label = element(tick.isDay ? "b" : "span", tick.label);
        label.style.left = `${xOf(chart, tick.time)}px`;
        return label;
    }));
    byId("total-name").style.width = `${chart.left}px`;
    const area = { x: chart.left, y: 0, width: chart.width, height: TOTAL_HEIGHT };
    const [first, ...others] = chart.lanes.flatMap(lane => lane.nodes).map(barsIn(cluster));
    if (!first)
        return;
    paintLoad(painter, area, total);
    nameReservations(painter, chart, area,
        first.filter(bar => bar.reservation && others.every(bars => bars.includes(bar))));
}

/**
 * @param {Cluster} cluster
 * @param {Box} box
 * @param {string} style
 */
function nameOfBox(cluster, box, style) {
    const link = linkToBox(box);
    const name = element(`div.${style}`, link);
    if (box.cables.length > 0) {
        name.classList.add("cable");
        link.prepend(element("i"));
    }
    if (isBlock(cluster, box))
        link.append(freeNodesOf(box, true));
    return name;
}

/**
 * @param {Cluster} cluster
 * @param {Chart} chart
 * @param {Lane[]} lanes
 */
function showNames(cluster, { laneHeight, sectionWidth, left }, lanes) {
    const named = left > sectionWidth ? lanes : [];
    const names = named.map(({ name, box, y }) => position(
        box ? nameOfBox(cluster, box, "lane") : element("div.lane", element("bdi", name)),
        { x: sectionWidth, y, width: left - sectionWidth, height: laneHeight }));
    const firsts = lanes.filter((lane, i) => i === 0 || lanes[i - 1].section !== lane.section);
    const sections = (sectionWidth > 0 ? firsts : []).map(({ section, y }) => {
        const height = laneHeight * lanes.filter(lane => lane.section === section).length;
        return position(nameOfBox(cluster, section, "section"), { x: 0, y, width: left, height });
    });
    fill(byId("lanes"), [...sections, ...names]);
    byId("lanes").style.setProperty("--section-width", `${sectionWidth}px`);
    byId("lanes").style.setProperty("--lane-height", `${laneHeight}px`);
}

/**
 * The picked jobs and the jobs that they wait for, as far as the chart has bars for those.
 * @param {Cluster} cluster
 */
function litJobs(cluster) {
    const jobs = pickedJobs().flatMap(job => [job, ...awaitedBy(cluster, job)]);
    return new Set(jobs.filter(job => job.nodes.length + job.planned.length > 0));
}

/**
 * The chart may be too high for a canvas. So only the lanes near the window are painted.
 * @returns {Lane[]} Those lanes.
 */
export function paintAhead() {
    const page = currentPage();
    const { chart, loads } = outlook;
    const { scrollTop, clientHeight } = byId("window");
    const top = Math.max(scrollTop - clientHeight, 0);
    const bottom = Math.min(scrollTop + 2 * clientHeight, chart.height);
    const isNear = (/** @type {Lane} */ { y }) => y + chart.laneHeight > top && y < bottom;
    const lanes = chart.lanes.filter(isNear);
    const canvas = /** @type {HTMLCanvasElement} */ (byId("bars"));
    const painter = painterFor(canvas, chart.left + chart.width, Math.max(bottom - top, 0));
    const selected = selectedNode(page);
    canvas.style.top = `${top}px`;
    painter.context.translate(0, -top);
    if (chart.isFolded) {
        for (const lane of lanes)
            paintLoad(painter, areaOf(chart, lane), loads[chart.lanes.indexOf(lane)]);
        for (const job of pickedJobs().filter(each => each.facts.span))
            outlineJob(painter, chart, lanes, job);
    } else {
        paintNodeLanes(painter, outlook, lanes, barsIn(page.cluster), litJobs(page.cluster));
    }
    for (const { time, isDay } of ticksOf(page.cluster, chart)) {
        painter.context.globalAlpha = isDay ? 0.35 : 0.1;
        painter.paint({ x: xOf(chart, time), y: top, width: 1, height: bottom - top }, GRID);
    }
    painter.context.globalAlpha = 1;
    const ringed = lanes.filter(lane => selected && lane.nodes.includes(selected));
    paintRings(painter, ringed.map(lane => areaOf(chart, lane)), 0, 2, "--ink");
    return lanes;
}

/** After a change of the scrolling. */
export function scrollAhead() {
    showNames(currentPage().cluster, outlook.chart, paintAhead());
}

export function isChartCurrent() {
    const { width, height } = windowSize();
    return outlook.room.width === width && outlook.room.height === height;
}

/**
 * The legend tells what the lanes hold, and the lanes get the height that the legend leaves. So the
 * lanes are laid out twice.
 * @param {Page} page
 */
export function showAhead(page) {
    const { cluster } = page;
    const colouring = colouringFor(page);
    const ofJobs = colouring.ofJobs || { paintOf: () => PAINTS.used, legend: [] };
    const seconds = secondsShown(page);
    const nodes = nodesShown(page);
    const { wantsJob } = testsOf(page.shown);
    const layOut = () => layOutLanes(scopeOf(page), nodes, {
        width: windowSize().width - 2 * MARGIN,
        height: windowSize().height - AXIS_HEIGHT,
        needsNames: needsNames(page.address),
        seconds,
    });
    const draft = layOut();
    const sets = draft.isFolded ? draft.lanes.map(lane => lane.nodes) : [nodes];
    const loads = sets.map(each => loadOf(each, barsIn(cluster), seconds, wantsJob));
    const total = sumOfLoads(loads);
    const options = OFFERED_HOURS.map(
        hours => new Option(formatDuration(3600 * hours), String(hours)));
    showBar(page, colouring);
    showOptions("hours", options, String(seconds / 3600));
    byId("map").classList.toggle("folded", draft.isFolded);
    showUnlisted(cluster);
    showLegend(legendOf(draft, total, ofJobs.legend));
    byId("window").classList.add("scrolls");

    const chart = layOut();
    outlook = { chart, room: windowSize(), paintOfJob: ofJobs.paintOf, wantsJob, loads, total };
    byId("chart").style.height = `${chart.height}px`;
    byId("no-lanes").hidden = nodes.length > 0;
    limitScrolling(AXIS_HEIGHT + chart.height);
    showAxis(cluster, chart, total);
    scrollAhead();
}
