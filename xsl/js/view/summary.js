// SPDX-License-Identifier: GPL-2.0-or-later
// The figures on top of the page. They count what the filters and the zoom leave.

import { tally } from "../util/collections.js";
import { byId, element, fill } from "../util/dom.js";
import { formatMemory, formatNumber, plural } from "../util/format.js";
import { linkTo } from "../data/address.js";
import { taskCount } from "../data/arrays.js";
import { NODE_STATUSES, countWholeFree, hasBlocks, lacks } from "../data/cluster.js";
import { allWait } from "../data/filter.js";
import { PARTS, gpusOfType, mostFreeGpus, partsToTell, usageOf } from "../data/usage.js";

const MAX_BLOCK_COUNTS = 4;

/**
 * A bar with a stretch for each part.
 * @param {Amounts} amounts
 */
export function gaugeOf(amounts) {
    const gauge = element("span.gauge");
    for (const part of PARTS.filter(each => amounts[each] > 0)) {
        const stretch = element(`span.${part}`);
        stretch.style.flexGrow = String(100 * amounts[part] / amounts.total);
        gauge.append(stretch);
    }
    return gauge;
}

/**
 * @param {Amounts} amounts
 * @param {Part[]} parts
 * @param {(amount: number) => string} format
 */
function partList(amounts, parts, format) {
    return element("ul", ...parts.map(part =>
        element(`li.${part}`, element("i"), element("b", format(amounts[part])), ` ${part}`)));
}

/**
 * @param {string} id
 * @param {...Content} children
 */
function figure(id, ...children) {
    const made = element("div.figure", ...children);
    made.id = id;
    return made;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {Amounts} amounts
 * @param {(amount: number) => string} format
 */
function resourceFigure(id, label, amounts, format) {
    const { used, unknown, total } = amounts;
    const count = element("b", unknown > 0 && used === 0 ? "?" : format(used));
    const headline = element("p", count, ` of ${format(total)} used`);
    const rest = partsToTell(amounts).filter(part => part !== "used");
    return figure(id, element("h2", label), headline, gaugeOf(amounts),
        partList(amounts, rest, format));
}

/**
 * Every GPU type of the cluster keeps its row, so that a filter does not move the map.
 * @param {Usage} whole
 * @param {ClusterNode[]} nodes
 */
function gpuTypesFigure(whole, nodes) {
    const most = mostFreeGpus(nodes);
    const parts = PARTS.filter(part => ["free", "stranded"].includes(part) ||
        (part === "unknown" && whole.gpuTypes.some(([, amounts]) => amounts.unknown > 0)));
    const rows = whole.gpuTypes.map(([type]) => {
        const amounts = gpusOfType(usageOf(nodes), type);
        const cells = [...parts.map(part => amounts[part]), amounts.total, most.get(type) || 0];
        return element("tr", element("th", type || "no type"),
            ...cells.map(count => element("td", formatNumber(count))));
    });
    const headings = ["GPU", ...parts, "of", "most free on a node"]
        .map(heading => element("th", heading));
    return figure("gpu-types",
        element("table", element("thead", element("tr", ...headings)), element("tbody", ...rows)));
}

/**
 * The figure of all GPUs, and of each type if there are several.
 * @param {Usage} whole
 * @param {ClusterNode[]} nodes
 * @param {string} scope
 */
function gpuFigures(whole, nodes, scope) {
    const hasOneType = whole.gpuTypes.length === 1;
    const [[type]] = whole.gpuTypes;
    const label = `${hasOneType ? type : ""} GPUs${scope}`.trim();
    const ofAll = resourceFigure("gpus", label, usageOf(nodes).gpus, formatNumber);
    if (!hasOneType)
        return [ofAll, gpuTypesFigure(whole, nodes)];
    const most = element("b", formatNumber(mostFreeGpus(nodes).get(type) || 0));
    ofAll.append(element("p.most", "most free on a node: ", most));
    return [ofAll];
}

/**
 * How many blocks have how many whole nodes free, from the emptiest blocks down.
 * @param {ClusterNode[]} nodes
 */
function blocksFigure(nodes) {
    const shown = new Set(nodes);
    const blocks = Array.from(new Set(nodes.map(node => node.box))).filter(box => box.isSwitch);
    const freeIn = (/** @type {Box} */ box) => countWholeFree(box.nodes.filter(n => shown.has(n)));
    const counts = tally(blocks, box => [freeIn(box)]);
    const ranked = Array.from(counts).sort(([a], [b]) => b - a);
    const items = ranked.slice(0, MAX_BLOCK_COUNTS).map(([free, count]) =>
        element("li", element("b", formatNumber(free)),
            `${count > 1 ? " each" : ""} in ${plural(count, "block")}`));
    const rest = ranked.slice(MAX_BLOCK_COUNTS).reduce((sum, [, count]) => sum + count, 0);
    if (rest > 0)
        items.push(element("li", `fewer in ${plural(rest, "block")}`));
    return figure("blocks", element("h2", "Whole nodes free"), element("ul", ...items));
}

/**
 * "3 running", and the CPUs and GPUs of those jobs.
 * @param {Shown} shown
 * @param {string} stage
 */
function stageItem({ jobs, isByNodes }, stage) {
    const staged = jobs.filter(job => job.facts.stage === stage);
    const tasks = staged.map(taskCount);
    /** @type {(key: string, noun: string) => string[]} */
    const total = (key, noun) => {
        const counts = staged.map((job, i) => tasks[i] * Number(job.facts[key] || 0));
        const sum = counts.reduce((a, b) => a + b, 0);
        return sum > 0 ? [plural(sum, noun)] : [];
    };
    const totals = [...total("totalcores", "CPU"), ...total("totalgpus", "GPU")].join(", ");
    const reach = totals && isByNodes ? " in all" : ""; // the totals include other nodes
    return element("li", element("b", formatNumber(staged.length)), ` ${stage} `,
        element("small", totals + reach));
}

/** @param {Page} page */
function jobsFigure({ cluster, shown }) {
    const isOnNodes = shown.isByNodes && !allWait(shown.jobs);
    const stages = isOnNodes ? ["running"] : ["running", "pending"];
    const others = shown.jobs.filter(job => !stages.includes(job.facts.stage)).length;
    const items = stages.map(stage => stageItem(shown, stage));
    if (others > 0)
        items.push(element("li", element("b", formatNumber(others)), " in other states"));
    const body = lacks(cluster, "jobs") ? element("p", "unknown") : element("ul", ...items);
    return figure("job-counts", element("h2", isOnNodes ? "Jobs on them" : "Jobs"), body);
}

/** @param {Page} page */
function nodesFigure({ cluster, shown }) {
    const counts = tally(shown.nodes, node => [node.status]);
    const items = NODE_STATUSES.filter(status => counts.has(status)).map(status => {
        const count = element("b", formatNumber(counts.get(status) || 0));
        const link = linkTo({ state: status }, element("i"), count, ` ${status}`);
        link.tabIndex = -1; // by keyboard, the state filter does the same
        return element(`li.${status}`, link);
    });
    const isAll = shown.nodes.length === cluster.nodes.size;
    const share = isAll ? "" : `${formatNumber(shown.nodes.length)} of `;
    return figure("node-counts", element("h2", share + plural(cluster.nodes.size, "node")),
        element("ul", ...items));
}

/** @param {Page} page */
export function showSummary(page) {
    const { cluster, shown } = page;
    const whole = usageOf(cluster.top.nodes);
    const usage = usageOf(shown.nodes);
    const scope = usage === whole ? "" : ` of ${plural(shown.nodes.length, "node")}`;
    const figures = [];
    if (whole.cpus.total > 0)
        figures.push(resourceFigure("cpus", `CPUs${scope}`, usage.cpus, formatNumber));
    if (whole.memory.total > 0)
        figures.push(resourceFigure("memory", `Memory${scope}`, usage.memory, formatMemory));
    if (whole.gpus.total > 0)
        figures.push(...gpuFigures(whole, shown.nodes, scope));
    if (hasBlocks(cluster) && shown.nodes.some(node => node.box.isSwitch))
        figures.push(blocksFigure(shown.nodes));
    fill(byId("figures"), [...figures, jobsFigure(page), nodesFigure(page)]);
    byId("cluster").textContent = cluster.facts.name;
    byId("part").textContent = cluster.facts.part || "";
    byId("taken").textContent = cluster.facts.time || "";
}
