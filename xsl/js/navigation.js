/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The links and the keys that work anywhere on the page.
/* global byId, closestTo, isForNewWindow, choose, chosen, sectionOf, viewOf, chooseSearchText,
   searchBox, showSearchText, drawing, currentJobLink, focusJobs, moveCursor, zoomOut */
/* exported goToSection, listenToPage */

/** @param {string} id */
function goToSection(id) {
    if (!byId(id))
        return;
    const screen = byId("screen");
    const isOnOneScreen = screen.contains(byId(id)) && screen.offsetHeight <= innerHeight;
    (isOnOneScreen ? screen : byId(id)).scrollIntoView();
    if (id === "jobs")
        focusJobs();
    else
        byId(id === "map" ? "cursor" : id).focus({ preventScroll: true });
}

/**
 * A link to a job or a node replaces the selection, and zooms out if the node is out of sight.
 * @param {HTMLAnchorElement} link
 */
function follow(link) {
    const choices = Object.fromEntries(viewOf(link.hash));
    const node = drawing.page.cluster.nodes.get(choices.node);
    if (choices.job || choices.node)
        Object.assign(choices, { job: choices.job || "", node: choices.node || "" });
    if (node && !drawing.scope.nodes.includes(node))
        choices.switch = "";
    choose(choices);
    if ("find" in choices)
        showSearchText(drawing.page.view);
}

/** @param {MouseEvent} event */
function onClick(event) {
    const link = /** @type {HTMLAnchorElement | null} */ (closestTo(event, "a[href^='#']"));
    if (!link || event.defaultPrevented || isForNewWindow(event))
        return;
    const section = sectionOf(link.hash);
    const isInList = link.closest("#lists");
    const isInPath = link.closest("#path");
    event.preventDefault(); // the browser would drop the rest of the view from the address
    if (section)
        goToSection(section);
    else
        follow(link);
    if (isInList)
        goToSection("map");
    else if (isInPath)
        byId("cursor").focus({ preventScroll: true });
}

/** Select what the search names, if that is one thing. Otherwise go to the first that it found. */
function goToFound() {
    chooseSearchText();
    const { shown } = drawing.page;
    const criteria = shown.criteria.get("find") || [];
    const namesJobs = criteria.some(each => each.jobs);
    if (namesJobs && shown.jobs.length === 1)
        choose({ job: shown.jobs[0].id, node: "" });
    else if (shown.nodes.length === 1)
        choose({ job: "", node: shown.nodes[0].id });
    if (namesJobs && shown.jobs.length > 0) {
        goToSection("jobs");
    } else if (shown.nodes.length > 0) {
        moveCursor(shown.nodes[0].id);
        byId("cursor").focus();
    }
}

/** Close the panel. The focus goes back to where its subject is. */
function letGo() {
    const { cluster, view } = drawing.page;
    const hadFocus = byId("details").contains(document.activeElement);
    const lacksSwitch = !cluster.boxes.has(chosen(view, "switch"));
    choose(lacksSwitch ? { job: "", node: "", switch: "" } : { job: "", node: "" });
    const subject = view.has("node") ? byId("cursor") : currentJobLink();
    if (hadFocus && subject)
        subject.focus({ preventScroll: true });
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
    "/": () => {
        searchBox().focus();
        searchBox().select();
    },
    "j": () => goToSection("jobs"),
    "m": () => goToSection("map"),
    "Escape": () => byId("details").hidden ? zoomOut() : letGo(),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
    if (event.ctrlKey || event.altKey || event.metaKey)
        return;
    if (event.target === searchBox() && event.key === "Enter") {
        event.preventDefault();
        goToFound();
    } else if (event.key in SHORTCUTS && !closestTo(event, "#search, select")) {
        event.preventDefault();
        SHORTCUTS[event.key]();
    }
}

function listenToPage() {
    byId("close").onclick = letGo;
    document.addEventListener("click", onClick);
    document.addEventListener("keydown", onKey);
}
/*]]>*/
