// SPDX-License-Identifier: GPL-2.0-or-later
// The links and the keys that work anywhere on the page.

import { byId, closestTo, isForBrowser, isForNewWindow } from "./util/dom.js";
import { addressOf, chosen, looksAhead, scopeOf, sectionOf } from "./data/address.js";
import { choose, currentPage } from "./state.js";
import { chooseSearchText, searchBox } from "./view/controls.js";
import { currentJobLink, focusJobs } from "./view/job_table.js";
import { zoomOut } from "./map/bar.js";
import { currentView, revealNode } from "./views.js";

/** @param {string} id */
export function goToSection(id) {
    if (!byId(id))
        return;
    const screen = byId("screen");
    const isOnOneScreen = screen.contains(byId(id)) && screen.offsetHeight <= innerHeight;
    (isOnOneScreen ? screen : byId(id)).scrollIntoView();
    if (id === "jobs")
        focusJobs();
    else
        (id === "map" ? currentView().cursor() : byId(id)).focus({ preventScroll: true });
}

/**
 * A link to a job or a node replaces the selection, and zooms out if the node is out of sight.
 * @param {HTMLAnchorElement} link
 */
function follow(link) {
    const choices = Object.fromEntries(addressOf(link.hash));
    const node = currentPage().cluster.nodes.get(choices.node);
    if (choices.job || choices.node)
        Object.assign(choices, { job: choices.job || "", node: choices.node || "" });
    if (node && !scopeOf(currentPage()).nodes.includes(node))
        choices.switch = "";
    choose(choices);
}

/** @param {MouseEvent} event */
function onClick(event) {
    const link = /** @type {HTMLAnchorElement | null} */ (closestTo(event, "a[href^='#']"));
    if (!link || event.defaultPrevented || isForNewWindow(event))
        return;
    const section = sectionOf(link.hash);
    const isInList = link.closest("#lists");
    const isInPath = link.closest("#path");
    event.preventDefault(); // the browser would drop the other choices from the address
    if (section)
        goToSection(section);
    else
        follow(link);
    if (isInList) {
        goToSection("map");
        revealNode();
    } else if (isInPath) {
        currentView().cursor().focus({ preventScroll: true });
    }
}

/** Go to the first job or node that the search has found. A sole find is also selected. */
function goToFound() {
    chooseSearchText();
    const { shown } = currentPage();
    const criteria = shown.criteria.get("find") || [];
    const namesJobs = criteria.some(each => each.jobs);
    if (namesJobs && shown.jobs.length === 1)
        choose({ job: shown.jobs[0].id, node: "" });
    else if (shown.nodes.length === 1)
        choose({ job: "", node: shown.nodes[0].id });
    if (namesJobs && shown.jobs.length > 0) {
        goToSection("jobs");
    } else if (shown.nodes.length > 0) {
        currentView().moveCursor(shown.nodes[0].id);
        currentView().cursor().focus();
    }
}

/** Clear the selection. The focus goes from the panel back to the node or to the job's row. */
function closePanel() {
    const { cluster, address } = currentPage();
    const hadFocus = byId("details").contains(document.activeElement);
    const lacksSwitch = !cluster.boxes.has(chosen(address, "switch"));
    choose(lacksSwitch ? { job: "", node: "", switch: "" } : { job: "", node: "" });
    const subject = address.has("node") ? currentView().cursor() : currentJobLink();
    if (hadFocus && subject)
        subject.focus({ preventScroll: true });
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
    "/": () => {
        searchBox().focus();
        searchBox().select();
    },
    "a": () => choose({ view: looksAhead(currentPage().address) ? "" : "ahead" }),
    "j": () => goToSection("jobs"),
    "m": () => goToSection("map"),
    "Escape": () => byId("details").hidden ? zoomOut() : closePanel(),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
    if (isForBrowser(event))
        return;
    if (event.target === searchBox() && event.key === "Enter") {
        event.preventDefault();
        goToFound();
    } else if (event.key in SHORTCUTS && !closestTo(event, "#search, select")) {
        event.preventDefault();
        SHORTCUTS[event.key]();
    }
}

export function listenToPage() {
    byId("close").onclick = closePanel;
    document.addEventListener("click", onClick);
    document.addEventListener("keydown", onKey);
}
