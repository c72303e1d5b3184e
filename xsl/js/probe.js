// SPDX-License-Identifier: GPL-2.0-or-later
// Whether the page's file is there and whole. A page that is opened as a file cannot fetch itself,
// and a reload would lose it for good if the file is missing or empty just then. So the file is
// first loaded into a hidden frame, where the file's own script reports that the file is whole.

import { byId } from "./util/dom.js";

const PROBE = "probe"; // the frame's name and id, and its message

/** @param {Document} page */
export function isWhole(page) {
    return Boolean(page.getElementById("script") && page.getElementById("end"));
}

export function isProbe() {
    return window.name === PROBE && window.parent !== window;
}

/** Any origin may get the message, which tells nothing of the page's content. */
export function answerProbe() {
    if (isWhole(document))
        window.parent.postMessage(PROBE, "*");
}

export function cancelProbe() {
    if (byId(PROBE))
        byId(PROBE).remove();
}

/**
 * @param {() => void} onWhole
 * @param {() => void} onLoaded  Called even for a broken file, and maybe before onWhole.
 */
export function probeFile(onWhole, onLoaded) {
    const frame = document.createElement("iframe");
    cancelProbe();
    frame.id = frame.name = PROBE;
    frame.hidden = true;
    frame.src = `${location.pathname}?${PROBE}`; // a browser loads no page into that page itself
    frame.onload = onLoaded;
    window.onmessage = event => {
        if (event.source && event.source === frame.contentWindow)
            onWhole();
    };
    document.body.append(frame);
}
