/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Getting new data, for a page that was made with --refresh.
/* global byId, notePlace, restorePlace, freshness, refreshSeconds, showAge */
/* exported keepRefreshing */

const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const FETCH_PATIENCE_MS = 30000;

let fetchedText = "";

/** @param {() => void} action */
function afterRefreshTime(action) {
    return setTimeout(action, Math.min(refreshSeconds() * 1000, MAX_TIMEOUT_MS));
}

/** The history keeps the viewer's place for the next page. */
function reloadInPlace() {
    history.replaceState(notePlace(), "");
    location.reload();
}

/**
 * A file cannot be fetched, but only loaded again. A key, a click or the wheel starts the wait
 * again, so that the page does not go from under a hand.
 */
function keepReloading() {
    let timer = 0;
    const wait = () => {
        clearTimeout(timer);
        timer = afterRefreshTime(reloadInPlace);
    };
    for (const kind of ["keydown", "pointerdown", "wheel"])
        document.addEventListener(kind, wait, { passive: true });
    wait();
}

/** Throws an error whose message is for the viewer. */
async function fetchPage() {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), FETCH_PATIENCE_MS);
    const silence = () => Promise.reject(new Error("The server does not answer."));
    try {
        const options = { cache: /** @type {const} */ ("no-cache"), signal: controller.signal };
        const response = await fetch(location.href.split("#")[0], options).catch(silence);
        if (!response.ok)
            throw new Error(`The server answers with status ${response.status}.`);
        const text = await response.text().catch(silence);
        return { text, written: Date.parse(response.headers.get("Last-Modified") || "") };
    } finally {
        clearTimeout(timer);
    }
}

/**
 * The parser for fetched pages runs no scripts, and so would work through what stands in for them.
 * @param {string} text
 */
function withoutPlainPage(text) {
    const endTag = "</noscript>";
    const start = text.lastIndexOf('<noscript id="plain">');
    const end = text.indexOf(endTag, start);
    return start < 0 || end < 0 ? text : text.slice(0, start) + text.slice(end + endTag.length);
}

/**
 * Take over the data of a newer page. Throws if it is another page, such as one to log in.
 * @param {string} text
 * @param {() => void} showNewData
 */
function adoptPage(text, showNewData) {
    const fresh = new DOMParser().parseFromString(withoutPlainPage(text), "text/html");
    /** @param {string} id */
    const partOf = id => /** @type {HTMLElement} */ (fresh.getElementById(id));
    if (!partOf("script") || !partOf("end"))
        throw new Error("The server sends something other than the whole page.");
    if (["script", "style"].some(id => partOf(id).textContent !== byId(id).textContent)) {
        reloadInPlace(); // another release has written it
        return;
    }
    const place = notePlace();
    byId("lists").replaceWith(partOf("lists"));
    byId("sheets").replaceWith(partOf("sheets"));
    document.title = fresh.title;
    document.documentElement.dataset.refresh = fresh.documentElement.dataset.refresh || "";
    showNewData();
    restorePlace(place);
}

/**
 * Whatever goes wrong, the old data stays and there is a next try.
 * @param {() => void} showNewData
 */
async function keepFetching(showNewData) {
    while (refreshSeconds() > 0) {
        await new Promise(resolve => afterRefreshTime(() => resolve(undefined)));
        try {
            const { text, written } = await fetchPage();
            const isNew = text !== fetchedText;
            if (isNew)
                adoptPage(text, showNewData);
            fetchedText = text;
            freshness.written = written || (isNew ? Date.now() : freshness.written);
            freshness.failure = "";
        } catch (error) {
            freshness.failure = /** @type {Error} */ (error).message;
        }
        showAge();
    }
}

/** @param {() => void} showNewData  Called when the page has new sheets. */
function keepRefreshing(showNewData) {
    const canFetch = self.origin !== "null" && location.protocol !== "file:";
    if (canFetch)
        keepFetching(showNewData);
    else if (refreshSeconds() > 0)
        keepReloading();
}
/*]]>*/
