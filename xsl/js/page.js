// SPDX-License-Identifier: GPL-2.0-or-later
// The page as a whole: how it starts, and how it shows a change of the state.

import { byId } from "./util/dom.js";
import { addressOf, chosen, haveSame, sectionOf, selectedNode } from "./data/address.js";
import { barsIn } from "./data/bars.js";
import { readCluster } from "./data/cluster.js";
import { fieldsOf } from "./data/search.js";
import { currentPage, readAddress, setCluster, watchState } from "./state.js";
import { listenToControls, showControls, showSearchText } from "./view/controls.js";
import { showDetails } from "./view/details.js";
import { listenToJobTable, revealRow, showJobs } from "./view/job_table.js";
import { linkLists, showLists } from "./view/lists.js";
import { showSummary } from "./view/summary.js";
import { hideTip } from "./map/pointer.js";
import {
    currentView, listenToViews, revealNode, scrollToSelection, showView,
} from "./views.js";
import { goToSection, listenToPage } from "./navigation.js";
import { noteFocus, restoreFocus } from "./place.js";
import { answerProbe, isProbe, isWhole } from "./probe.js";
import { keepRefreshing, reloadLater, resumeAfterReload, showAge } from "./refresh.js";

const PREPARE_MS = 200; // after the page is drawn, and before anyone has typed or clicked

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
    if (hasNewShown || ["job", "node", "view", "hours", "colour", "names"].some(isNew))
        showView();
    if (["job", "node", "view", "names"].some(isNew))
        scrollToSelection();
    if (before && isNew("node"))
        revealNode();
    if (isNew("job") || isNew("node"))
        byId("details").scrollTop = 0;
    if (isNew("job"))
        revealRow(chosen(address, "job"));
    if (isNew("switch") || isNew("view"))
        hideTip();
    restoreFocus(focus);
}

/** Show the cluster that the page's sheets hold now. */
function showSheets() {
    const cluster = readCluster();
    linkLists(cluster);
    setCluster(cluster);
    showAge();
    setTimeout(() => fieldsOf(cluster), PREPARE_MS);
    setTimeout(() => barsIn(cluster), 2 * PREPARE_MS);
}

/** After a link from elsewhere, or Back: bring what the address names into sight. */
function revealAddress() {
    const page = currentPage();
    const { address } = page;
    const section = sectionOf(location.hash);
    const row = revealRow(chosen(address, "job"));
    showSearchText(address);
    if (section)
        goToSection(section);
    else if (selectedNode(page))
        revealNode();
    else if (row)
        row.scrollIntoView({ block: "nearest" });
}

/**
 * The browser scrolls an element that the address names to the top of the window. So a short link
 * to a job or a node gives way to its long form.
 * @returns {boolean} Whether the address was such a link.
 */
function expandShortLink() {
    const address = String(addressOf(location.hash));
    const isShort = Boolean(address) && !location.hash.includes("=");
    if (isShort)
        history.replaceState(history.state, "", `#${address}`);
    return isShort;
}

function start() {
    if (!isWhole(document)) {
        reloadLater();
        return;
    }
    const template = /** @type {HTMLTemplateElement} */ (byId("screen-template"));
    byId("plain").replaceWith(template.content);
    watchState({ onPage: showPage, onPointedJob: () => currentView().paint() });
    listenToControls();
    listenToJobTable();
    listenToViews();
    listenToPage();
    showSheets();
    revealAddress();
    resumeAfterReload();

    window.addEventListener("hashchange", () => {
        const wasShort = expandShortLink();
        readAddress();
        if (wasShort) // the browser has scrolled already
            scrollTo(0, 0);
        revealAddress();
    });
    setInterval(showAge, 1000);
    keepRefreshing(showSheets);
}

document.documentElement.classList.add("js");
expandShortLink();
document.addEventListener("DOMContentLoaded", isProbe() ? answerProbe : start);
