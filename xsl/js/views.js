// SPDX-License-Identifier: GPL-2.0-or-later
// The two views of the nodes, which take turns in one window: the map, and the days ahead.

import { byId } from "./util/dom.js";
import { looksAhead, selectedJob, selectedNode } from "./data/address.js";
import { currentPage } from "./state.js";
import { listenToBar } from "./map/bar.js";
import { cursorNodeId, listenToMapCursor, moveCursor } from "./map/cursor.js";
import { isLayoutCurrent, paintMap, showMap } from "./map/map.js";
import { listenToMapPointer } from "./map/pointer.js";
import { isChartCurrent, paintAhead, scrollAhead, showAhead } from "./ahead/ahead.js";
import { laneCursorNodeId, listenToAhead, moveLaneCursor } from "./ahead/input.js";

/** @type {View} */
const MAP = {
    show: showMap,
    paint: paintMap,
    onScroll: paintMap,
    isLayoutCurrent,
    cursor: () => byId("cursor"),
    cursorNodeId,
    moveCursor,
};

/** @type {View} */
const AHEAD = {
    show: showAhead,
    paint: paintAhead,
    onScroll: scrollAhead,
    isLayoutCurrent: isChartCurrent,
    cursor: () => byId("lane-cursor"),
    cursorNodeId: laneCursorNodeId,
    moveCursor: moveLaneCursor,
};

export function currentView() {
    return looksAhead(currentPage().address) ? AHEAD : MAP;
}

export function showView() {
    const view = currentView();
    const hadFocus = [MAP, AHEAD].some(each => each.cursor() === document.activeElement);
    byId("map").classList.toggle("ahead", view === AHEAD);
    view.show(currentPage());
    view.moveCursor();
    if (hadFocus)
        view.cursor().focus({ preventScroll: true });
}

/**
 * Put the cursor on the selected node, or on a node of the selected job, and scroll the window
 * there. The page itself stays.
 */
export function scrollToSelection() {
    const view = currentView();
    const node = selectedNode(currentPage());
    const job = selectedJob(currentPage());
    const ofJob = job ? [...job.nodes, ...job.planned] : [];
    const ids = (node ? [node] : ofJob).map(each => each.id);
    if (ids.length === 0)
        return;
    view.moveCursor(ids.includes(view.cursorNodeId()) ? undefined : ids[0]);
    const frame = byId("window").getBoundingClientRect();
    const { top, bottom } = view.cursor().getBoundingClientRect();
    if (top < frame.top + byId("axis").offsetHeight || bottom > frame.bottom)
        byId("window").scrollTop += top - frame.top - frame.height / 2;
}

/** Scroll the page too, if the selected node is out of sight or under the panel. */
export function revealNode() {
    if (selectedNode(currentPage()))
        currentView().cursor().scrollIntoView({ block: "nearest" });
}

export function listenToViews() {
    const fit = () => {
        if (!currentView().isLayoutCurrent())
            showView();
    };
    listenToBar();
    listenToMapPointer();
    listenToMapCursor();
    listenToAhead();
    byId("window").onscroll = () => currentView().onScroll();
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(byId("map"));
    window.addEventListener("resize", fit);
    matchMedia("(prefers-color-scheme: dark)").onchange = showView;
}
