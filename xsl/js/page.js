/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The page as a whole: what it shows for a view, and how it starts.
/* global byId, readCluster, chosen, haveSame, sectionOf, viewOf, fieldsOf, FILTER_KEYS,
   filterCluster, showSummary, listenToControls, showControls, showSearchText, isLayoutCurrent,
   showMap, listenToJobTable, revealRow, showJobs, showDetails, linkLists, showLists, hideTip,
   listenToMapPointer, listenToMapCursor, moveCursor, noteFocus, restoreFocus, restorePlace,
   goToSection, listenToPage, freshness, showAge, keepRefreshing */

/** @typedef {{cluster: Cluster, view: View, shown: Shown}} Page */

const PREPARE_SEARCH_MS = 200; // after the page is drawn, and before anyone has typed

/** @type {Page} */
let pageNow;

/**
 * Show the view that the address has. Only what a change touches is made again.
 * @param {Cluster} cluster
 */
function showPage(cluster = pageNow.cluster) {
    const view = viewOf(location.hash);
    const before = pageNow;
    const isSameFilter = before && before.cluster === cluster &&
        haveSame(before.view, view, [...FILTER_KEYS, "switch"]);
    const focus = noteFocus();
    pageNow = { cluster, view, shown: isSameFilter ? before.shown : filterCluster(cluster, view) };
    if (!isSameFilter) {
        showSummary(pageNow);
        showControls(pageNow);
        showLists(pageNow);
    }
    showDetails(pageNow);
    showJobs(pageNow);
    const isNew = (/** @type {string} */ key) => !before || !haveSame(before.view, view, [key]);
    if (!isSameFilter || ["job", "node", "colour", "names"].some(isNew))
        showMap(pageNow);
    moveCursor(isNew("node") && view.has("node") ? chosen(view, "node") : undefined);
    if (isNew("job") || isNew("node"))
        byId("details").scrollTop = 0;
    if (isNew("job"))
        revealRow(chosen(view, "job"));
    if (isNew("switch"))
        hideTip();
    restoreFocus(focus);
}

function showData() {
    const cluster = readCluster();
    freshness.taken = 1000 * Number(cluster.facts.time_epoch || 0);
    linkLists(cluster);
    showPage(cluster);
    showAge();
    setTimeout(() => fieldsOf(cluster), PREPARE_SEARCH_MS);
}

/** After a link from elsewhere, or Back: bring what the address names into sight. */
function showAddress() {
    const { cluster, view } = pageNow;
    const section = sectionOf(location.hash);
    const row = revealRow(chosen(view, "job"));
    showSearchText(view);
    if (section)
        goToSection(section);
    else if (cluster.nodes.has(chosen(view, "node")))
        byId("cursor").scrollIntoView({ block: "nearest" });
    else if (row)
        row.scrollIntoView({ block: "nearest" });
}

function redrawMap() {
    showMap(pageNow);
    moveCursor();
}

function fitMap() {
    if (!isLayoutCurrent())
        redrawMap();
}

function start() {
    const template = /** @type {HTMLTemplateElement} */ (byId("screen-template"));
    const place = /** @type {Place | null} */ (history.state);
    byId("plain").replaceWith(template.content);
    listenToControls();
    listenToJobTable();
    listenToMapPointer();
    listenToMapCursor();
    listenToPage();
    showData();
    showAddress();
    if (place) {
        restorePlace(place);
        history.replaceState(null, "");
    }

    window.addEventListener("choice", () => showPage());
    window.addEventListener("hashchange", () => {
        showPage();
        showAddress();
    });
    new ResizeObserver(() => requestAnimationFrame(fitMap)).observe(byId("map"));
    window.addEventListener("resize", fitMap);
    matchMedia("(prefers-color-scheme: dark)").onchange = redrawMap;
    setInterval(showAge, 1000);
    keepRefreshing(showData);
}

document.documentElement.classList.add("js");
document.addEventListener("DOMContentLoaded", start);
/*]]>*/
