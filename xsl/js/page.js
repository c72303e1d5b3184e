// SPDX-License-Identifier: GPL-2.0-or-later
// The page as a whole: how it starts, and how it shows a change of the state.

import { byId } from "./util/dom.js";
import { chosen, haveSame, sectionOf } from "./data/address.js";
import { readCluster } from "./data/cluster.js";
import { fieldsOf } from "./data/search.js";
import { currentPage, readAddress, setCluster, watchState } from "./state.js";
import { listenToControls, showControls, showSearchText } from "./view/controls.js";
import { showDetails } from "./view/details.js";
import { listenToJobTable, revealRow, showJobs } from "./view/job_table.js";
import { linkLists, showLists } from "./view/lists.js";
import { showSummary } from "./view/summary.js";
import { listenToMapCursor, moveCursor } from "./map/cursor.js";
import { isLayoutCurrent, paintMap, showMap } from "./map/map.js";
import { hideTip, listenToMapPointer } from "./map/pointer.js";
import { goToSection, listenToPage } from "./navigation.js";
import { noteFocus, restoreFocus } from "./place.js";
import { keepRefreshing, resumeAfterReload, showAge } from "./refresh.js";

const PREPARE_SEARCH_MS = 200; // after the page is drawn, and before anyone has typed

/**
 * Only the parts that the change touches are made again.
 * @param {Page} page
 * @param {Page | undefined} before
 */
function showPage(page, before) {
    const { address } = page;
    const isNew = (/** @type {string} */ key) =>
        !before || !haveSame(before.address, address, [key]);
    const hasNewShown = !before || before.shown !== page.shown;
    const focus = noteFocus();
    if (hasNewShown) {
        showSummary(page);
        showControls(page);
        showLists(page);
    }
    showDetails(page);
    showJobs(page, before);
    if (hasNewShown || ["job", "node", "colour", "names"].some(isNew))
        showMap(page);
    moveCursor(isNew("node") && address.has("node") ? chosen(address, "node") : undefined);
    if (isNew("job") || isNew("node"))
        byId("details").scrollTop = 0;
    if (isNew("job"))
        revealRow(chosen(address, "job"));
    if (isNew("switch"))
        hideTip();
    restoreFocus(focus);
}

/** Show the cluster that the page's sheets hold now. */
function showSheets() {
    const cluster = readCluster();
    linkLists(cluster);
    setCluster(cluster);
    showAge();
    setTimeout(() => fieldsOf(cluster), PREPARE_SEARCH_MS);
}

/** After a link from elsewhere, or Back: bring what the address names into sight. */
function revealAddress() {
    const { cluster, address } = currentPage();
    const section = sectionOf(location.hash);
    const row = revealRow(chosen(address, "job"));
    showSearchText(address);
    if (section)
        goToSection(section);
    else if (cluster.nodes.has(chosen(address, "node")))
        byId("cursor").scrollIntoView({ block: "nearest" });
    else if (row)
        row.scrollIntoView({ block: "nearest" });
}

function redrawMap() {
    showMap(currentPage());
    moveCursor();
}

function fitMap() {
    if (!isLayoutCurrent())
        redrawMap();
}

function start() {
    const template = /** @type {HTMLTemplateElement} */ (byId("screen-template"));
    byId("plain").replaceWith(template.content);
    watchState({ onPage: showPage, onPointedJob: paintMap });
    listenToControls();
    listenToJobTable();
    listenToMapPointer();
    listenToMapCursor();
    listenToPage();
    showSheets();
    revealAddress();
    resumeAfterReload();

    window.addEventListener("hashchange", () => {
        readAddress();
        revealAddress();
    });
    new ResizeObserver(() => requestAnimationFrame(fitMap)).observe(byId("map"));
    window.addEventListener("resize", fitMap);
    matchMedia("(prefers-color-scheme: dark)").onchange = redrawMap;
    setInterval(showAge, 1000);
    keepRefreshing(showSheets);
}

document.documentElement.classList.add("js");
document.addEventListener("DOMContentLoaded", start);
