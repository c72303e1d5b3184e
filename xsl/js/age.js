/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// How old the data is. A page that refreshes claims to be current, and must say when it is not.
/* global byId, formatDuration */
/* exported freshness, refreshSeconds, showAge */

const REFRESHES_UNTIL_OLD = 3;
const MIN_OLD_S = 5;

const freshness = {
    /** The instant of the snapshot in ms; 0 if it has only a local time. */
    taken: 0,
    /** That of the file, which then stands in for it. */
    written: Date.parse(document.lastModified),
    /** Why the last try to refresh failed. */
    failure: "",
};

function refreshSeconds() {
    return Number(document.documentElement.dataset.refresh || 0);
}

/**
 * This runs every second, so leave the page alone unless the text has changed.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
    if (byId(id).textContent !== text)
        byId(id).textContent = text;
}

function showAge() {
    const { taken, written, failure } = freshness;
    const seconds = Math.max((Date.now() - (taken || written)) / 1000, 0);
    const limit = Math.max(REFRESHES_UNTIL_OLD * refreshSeconds(), MIN_OLD_S);
    const isOld = refreshSeconds() > 0 && seconds > limit;
    const age = `${taken ? "" : "at least "}${formatDuration(seconds)}`;
    setText("age", taken ? `${age} ago` : "");
    setText("old-age", isOld ? age : "");
    setText("old-cause", failure || "The page has not been rewritten.");
    byId("old").hidden = !isOld;
}
/*]]>*/
