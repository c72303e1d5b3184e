// SPDX-License-Identifier: GPL-2.0-or-later
// The lists below the first screen, which lists.xsl has made. Their rows follow the filters.

import { all, anchor, byId, element, fill } from "../util/dom.js";
import { formatNumber } from "../util/format.js";
import { linkTo, zoomTo } from "../data/address.js";
import { isOutOfService, nodesBehind, nodesNamed, switchesBehind } from "../data/cluster.js";

/**
 * For each list: the nodes that each of its rows is about.
 * @type {Record<string, (cluster: Cluster) => ClusterNode[][]>}
 */
const NODES_OF_ROWS = {
    trouble: cluster => cluster.top.nodes.filter(isOutOfService).map(node => [node]),
    cables: cluster => cluster.cables.map(cable => nodesBehind(cluster, cable)),
    reservations: cluster => cluster.reservations.map(each => nodesNamed(cluster, each.nodelist)),
};

/**
 * Make each reservation and each faulty cable a link to its nodes.
 * @param {Cluster} cluster
 */
export function linkLists(cluster) {
    all("#reservations tbody td:first-child").forEach((cell, i) => {
        const name = cluster.reservations[i].reservation;
        cell.replaceChildren(linkTo({ reservation: name }, name));
    });
    all("#cables tbody td:last-child").forEach((cell, i) => {
        const cable = cluster.cables[i];
        const [node] = nodesBehind(cluster, cable);
        const [box] = switchesBehind(cluster, cable);
        if (!node)
            return;
        cell.replaceChildren(linkTo(box ? zoomTo(box, cluster) : { node: node.id }, cable.text));
    });
}

/**
 * @param {Page} page
 * @param {HTMLElement} section
 * @returns {HTMLElement} A link to the section, with the number of rows that are left.
 */
function showList({ cluster, shown }, section) {
    const rows = all("tbody tr", section);
    const nodes = new Set(shown.nodes);
    const isAll = nodes.size === cluster.nodes.size;
    const nodesOfRows = isAll ? [] : NODES_OF_ROWS[section.id](cluster);
    rows.forEach((row, i) => {
        row.hidden = !isAll && !nodesOfRows[i].some(node => nodes.has(node));
    });
    const count = rows.filter(row => !row.hidden).length;
    const [heading] = all("h2", section);
    heading.dataset.note = count < rows.length ? `${count} of ${rows.length}` : "";
    return anchor(section.id, `${heading.textContent} `, element("b", formatNumber(count)));
}

/** @param {Page} page */
export function showLists(page) {
    const toJobs = anchor("jobs", "Jobs");
    toJobs.className = "narrow";
    const toLists = all("#lists section").map(section => showList(page, section));
    fill(byId("sections"), [toJobs, ...toLists]);
}
