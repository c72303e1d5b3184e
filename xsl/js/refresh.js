// SPDX-License-Identifier: GPL-2.0-or-later
// How old the data is, and getting new data. A page that was made with --refresh claims to be
// current, and must say when it is not.

import { byId } from "./util/dom.js";
import { formatDuration } from "./util/format.js";
import { currentPage } from "./state.js";
import { notePlace, restorePlace } from "./place.js";
import { cancelProbe, isWhole, probeFile } from "./probe.js";

const REFRESHES_UNTIL_OLD = 3;
const MIN_OLD_S = 5;
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const PATIENCE_MS = 30000; // a try that takes longer has failed
const SLOW_ANSWER_MS = 2000; // a try that waits longer is the likely cause of old data
const SILENCE = "The server does not answer.";

const freshness = {
    /** When the file was written, in ms. That stands in for a snapshot's time without a zone. */
    written: Date.parse(document.lastModified),
    /** Why the last try to refresh failed. */
    failure: "",
    /** When the request began that is still without an answer, in ms; 0 if there is none. */
    asked: 0,
};

function refreshSeconds() {
    return Number(document.documentElement.dataset.refresh || 0);
}

/**
 * The age is shown every second, so leave the page alone unless the text has changed.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
    if (byId(id).textContent !== text)
        byId(id).textContent = text;
}

/** @param {number} limit  The age in seconds from which data is old. */
function causeOfOldData(limit) {
    const { written, failure, asked } = freshness;
    if (asked && Date.now() - asked >= SLOW_ANSWER_MS)
        return SILENCE;
    if (failure)
        return failure;
    return Date.now() - written > 1000 * limit
        ? "The page has not been rewritten."
        : "The page is new, but was made from an old state of the cluster.";
}

export function showAge() {
    const { written } = freshness;
    const taken = 1000 * Number(currentPage().cluster.facts.time_epoch || 0);
    const seconds = Math.max((Date.now() - (taken || written)) / 1000, 0);
    const limit = Math.max(REFRESHES_UNTIL_OLD * refreshSeconds(), MIN_OLD_S);
    const isOld = refreshSeconds() > 0 && seconds > limit;
    const age = `${taken ? "" : "at least "}${formatDuration(seconds)}`;
    setText("age", taken ? `${age} ago` : "");
    setText("old-age", isOld ? age : "");
    setText("old-cause", causeOfOldData(limit));
    byId("old").hidden = !isOld;
}

/** @param {() => void} action */
function afterRefreshTime(action) {
    return setTimeout(action, Math.min(refreshSeconds() * 1000, MAX_TIMEOUT_MS));
}

/**
 * A page that refreshes goes on doing so, even if its file is once written without --refresh.
 * @param {string | undefined} seconds  The interval of the page before.
 */
function inheritInterval(seconds) {
    const { dataset } = document.documentElement;
    dataset.refresh = dataset.refresh || seconds || "";
}

/** For a page that has been cut short. */
export function reloadLater() {
    inheritInterval(history.state && history.state.refresh);
    if (refreshSeconds() > 0)
        afterRefreshTime(() => location.reload());
}

/** The history keeps the viewer's place for the reloaded page. */
function reloadInPlace() {
    history.replaceState({ place: notePlace(), refresh: String(refreshSeconds()) }, "");
    history.scrollRestoration = "manual"; // or the browser would overrule restorePlace()
    location.reload();
}

/** If reloadInPlace() has loaded this page, go back to where the viewer was. */
export function resumeAfterReload() {
    if (!history.state)
        return;
    inheritInterval(history.state.refresh);
    restorePlace(history.state.place);
    history.replaceState(null, "");
    addEventListener("pageshow", () => setTimeout(() => {
        history.scrollRestoration = "auto"; // for Back
    }), { once: true });
}

/**
 * A file cannot be fetched, but only loaded again. A key, a click or the wheel starts the wait
 * again, so that no reload interrupts the viewer.
 */
function keepReloading() {
    let timer = 0;
    const wait = () => {
        clearTimeout(timer);
        timer = afterRefreshTime(location.protocol === "file:" ? reloadIfWhole : reloadInPlace);
    };
    const fail = () => {
        freshness.failure = "The file is missing, empty or cut short.";
        wait();
    };
    const reloadIfWhole = () => {
        timer = setTimeout(fail, PATIENCE_MS);
        probeFile(reloadInPlace, fail);
    };
    for (const kind of ["keydown", "pointerdown", "wheel"]) {
        document.addEventListener(kind, () => {
            cancelProbe();
            wait();
        }, { passive: true });
    }
    wait();
}

/** Throws an error whose message is for the viewer. */
async function fetchPage() {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
    const silence = () => Promise.reject(new Error(SILENCE));
    freshness.asked = Date.now();
    try {
        const options = { cache: /** @type {const} */ ("no-cache"), signal: controller.signal };
        const response = await fetch(location.href.split("#")[0], options).catch(silence);
        if (!response.ok)
            throw new Error(`The server answers with status ${response.status}.`);
        const text = await response.text().catch(silence);
        return { text, written: Date.parse(response.headers.get("Last-Modified") || "") };
    } finally {
        clearTimeout(timer);
        freshness.asked = 0;
    }
}

/**
 * DOMParser runs no scripts, and so would spend time on the elements within <noscript>.
 * @param {string} text
 */
function withoutPlainPage(text) {
    const endTag = "</noscript>";
    const start = text.lastIndexOf('<noscript id="plain">');
    const end = text.indexOf(endTag, start);
    return start < 0 || end < 0 ? text : text.slice(0, start) + text.slice(end + endTag.length);
}

/**
 * Throws if the text is not a whole page of ours, but for example a login form.
 * @param {string} text
 */
function parsePage(text) {
    const fresh = new DOMParser().parseFromString(withoutPlainPage(text), "text/html");
    if (!isWhole(fresh))
        throw new Error("The server sends something other than the whole page.");
    return fresh;
}

/**
 * Take over the data of a newer page.
 * @param {Document} fresh
 * @param {() => void} showNewData
 */
function adoptPage(fresh, showNewData) {
    /** @param {string} id */
    const partOf = id => /** @type {HTMLElement} */ (fresh.getElementById(id));
    if (["script", "style"].some(id => partOf(id).textContent !== byId(id).textContent)) {
        reloadInPlace(); // another release has written the page
        return;
    }
    const place = notePlace();
    byId("lists").replaceWith(partOf("lists"));
    byId("sheets").replaceWith(partOf("sheets"));
    document.title = fresh.title;
    if (fresh.documentElement.dataset.refresh)
        document.documentElement.dataset.refresh = fresh.documentElement.dataset.refresh;
    showNewData();
    restorePlace(place);
}

/**
 * Whatever goes wrong, the old data stays and there is a next try.
 * @param {() => void} showNewData
 */
async function keepFetching(showNewData) {
    let fetchedText;
    while (refreshSeconds() > 0) {
        await new Promise(resolve => afterRefreshTime(() => resolve(undefined)));
        try {
            const { text, written } = await fetchPage();
            const fresh = text === fetchedText ? null : parsePage(text);
            // The age comes first, or the new data would be shown for a moment as old.
            freshness.written = written || (fresh ? Date.now() : freshness.written);
            freshness.failure = "";
            if (fresh)
                adoptPage(fresh, showNewData);
            fetchedText = text;
        } catch (error) {
            freshness.failure = /** @type {Error} */ (error).message;
        }
        showAge();
    }
}

/** @param {() => void} showNewData  Called when the page has new sheets. */
export function keepRefreshing(showNewData) {
    const canFetch = self.origin !== "null" && location.protocol !== "file:";
    if (canFetch)
        keepFetching(showNewData);
    else if (refreshSeconds() > 0)
        keepReloading();
}
