// SPDX-License-Identifier: GPL-2.0-or-later
// Where the viewer is on the page, so that new data does not lose the focus or the scrolling.

import { all, byId } from "./util/dom.js";
import { addressOf } from "./data/address.js";
import { searchBox } from "./view/controls.js";
import { firstRow, revealRow, showRowsAround } from "./view/job_table.js";
import { currentView } from "./views.js";

/**
 * @typedef {object} Focus
 * @property {string} id  The id of the focused element, or else of its nearest ancestor with an id.
 * @property {string | null} href  If a link has the focus: its target.
 * @property {number} index  Among that ancestor's controls; -1 if the element has the id.
 */
/**
 * @typedef {object} Place
 * @property {Focus | null} focus
 * @property {[number | null, number | null]} caret  In the search box.
 * @property {string} cursorId
 * @property {number} firstRow
 * @property {[id: string, left: number, top: number][]} scrolls
 * @property {{id: string, top: number} | null} landmark  null if the page is not scrolled.
 */

const CONTROLS = "a, button";

/** @returns {Focus | null} */
export function noteFocus() {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const holder = focused && focused.closest("[id]");
    if (!holder)
        return null;
    const index = all(CONTROLS, holder).indexOf(focused);
    return { id: holder.id, href: focused.getAttribute("href"), index };
}

/**
 * Give the focus back if the page has lost it. If the element is gone, a nearby element takes it.
 * @param {Focus | null} focus
 */
export function restoreFocus(focus) {
    if (!focus || document.activeElement !== document.body)
        return;
    const isRow = addressOf(`#${focus.id}`).has("job");
    const holder = byId(focus.id) || (isRow && (revealRow(focus.id) || byId("listed")));
    if (!holder)
        return;
    const controls = focus.index < 0 ? [] : all(CONTROLS, holder);
    const same = controls.find(each => focus.href && each.getAttribute("href") === focus.href);
    const near = controls[Math.min(focus.index, controls.length - 1)];
    (same || near || holder).focus({ preventScroll: true });
}

/**
 * An element, and how far it is from the top of the window. scrollY would not keep the place,
 * since the banner of old data comes and goes above everything else.
 */
function noteLandmark() {
    const topOf = (/** @type {string} */ id) => byId(id).getBoundingClientRect().top;
    const id = topOf("lists") < innerHeight ? "lists" : "controls";
    return { id, top: topOf(id) };
}

/** @returns {Place} */
export function notePlace() {
    const scrollers = all("#window, #details, .sheet[id]");
    return {
        focus: noteFocus(),
        caret: [searchBox().selectionStart, searchBox().selectionEnd],
        cursorId: currentView().cursorNodeId(),
        firstRow: firstRow(),
        scrolls: scrollers.map(each => [each.id, each.scrollLeft, each.scrollTop]),
        landmark: scrollY > 0 ? noteLandmark() : null,
    };
}

/** @param {Place} place */
export function restorePlace(place) {
    if (firstRow() !== place.firstRow)
        showRowsAround(place.firstRow);
    for (const [id, left, top] of place.scrolls.filter(([each]) => byId(each)))
        byId(id).scrollTo(left, top);
    currentView().moveCursor(place.cursorId);
    if (document.activeElement !== searchBox())
        searchBox().setSelectionRange(...place.caret);
    restoreFocus(place.focus);
    if (place.landmark)
        scrollBy(0, byId(place.landmark.id).getBoundingClientRect().top - place.landmark.top);
    else
        scrollTo(scrollX, 0);
}
