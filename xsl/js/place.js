/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Where the viewer is on the page, so that new data does not lose the focus or the scrolling.
/* global all, byId, viewOf, searchBox, jobTable, revealRow, showRowsAround, cursorId, moveCursor */
/* exported noteFocus, restoreFocus, notePlace, restorePlace */

/**
 * @typedef {object} Focus
 * @property {string} id  Of the element, or of the nearest around it that has one.
 * @property {string | null} href  Of a link, which is known by that.
 * @property {number} index  Among the controls in there; -1 for that element itself.
 */
/**
 * @typedef {object} Place
 * @property {Focus | null} focus
 * @property {[number | null, number | null]} caret  In the search box.
 * @property {string} cursorId
 * @property {number} firstRow
 * @property {[id: string, left: number, top: number][]} scrolls
 * @property {number} scrollY
 */

const CONTROLS = "a, button";

/** @returns {Focus | null} */
function noteFocus() {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const holder = focused && focused.closest("[id]");
    if (!holder)
        return null;
    const index = all(CONTROLS, holder).indexOf(focused);
    return { id: holder.id, href: focused.getAttribute("href"), index };
}

/**
 * Unless the focus is still somewhere. If its element is gone, it goes to one that is near.
 * @param {Focus | null} focus
 */
function restoreFocus(focus) {
    if (!focus || document.activeElement !== document.body)
        return;
    const isRow = viewOf(`#${focus.id}`).has("job");
    const holder = byId(focus.id) || (isRow && (revealRow(focus.id) || byId("listed")));
    if (!holder)
        return;
    const controls = focus.index < 0 ? [] : all(CONTROLS, holder);
    const same = controls.find(each => focus.href && each.getAttribute("href") === focus.href);
    const near = controls[Math.min(focus.index, controls.length - 1)];
    (same || near || holder).focus({ preventScroll: true });
}

/** @returns {Place} */
function notePlace() {
    const scrollers = all("#window, #details, .sheet[id]");
    return {
        focus: noteFocus(),
        caret: [searchBox().selectionStart, searchBox().selectionEnd],
        cursorId,
        firstRow: jobTable.first,
        scrolls: scrollers.map(each => [each.id, each.scrollLeft, each.scrollTop]),
        scrollY,
    };
}

/** @param {Place} place */
function restorePlace(place) {
    if (jobTable.first !== place.firstRow)
        showRowsAround(place.firstRow);
    for (const [id, left, top] of place.scrolls.filter(([each]) => byId(each)))
        byId(id).scrollTo(left, top);
    moveCursor(place.cursorId);
    if (document.activeElement !== searchBox())
        searchBox().setSelectionRange(...place.caret);
    restoreFocus(place.focus);
    scrollTo(scrollX, place.scrollY);
}
/*]]>*/
