// SPDX-License-Identifier: GPL-2.0-or-later
// The search box and the filters beside it. A filter offers what the others leave, with counts.

import { tally } from "../util/collections.js";
import { byId, controlOf, element, showOptions } from "../util/dom.js";
import { compareNaturally, plural } from "../util/format.js";
import { chosen } from "../data/address.js";
import { FILTER_KEYS, allWait, isFiltered, shownWithout } from "../data/filter.js";
import { choose, currentPage } from "../state.js";

let hashAfterTyping = "none"; // the page's address as the last key in the search box left it

export function searchBox() {
    return /** @type {HTMLInputElement} */ (byId("search"));
}

/**
 * @param {Iterable<string>} names
 * @param {Map<string, number>} counts
 * @param {string} noun
 */
function countedOptions(names, counts, noun) {
    const sorted = Array.from(new Set(names)).filter(Boolean).sort(compareNaturally);
    return sorted.map(name => new Option(`${name} (${plural(counts.get(name) || 0, noun)})`, name));
}

/** @param {Page} page */
function partitionOptions(page) {
    const { nodes, jobs } = shownWithout(page, "partition");
    const counts = tally(jobs, job => job.partitions);
    const ofNodes = tally(nodes, node => node.partitions).keys();
    return countedOptions([...counts.keys(), ...ofNodes], counts, "job");
}

/** @param {Page} page */
function userOptions(page) {
    const counts = tally(shownWithout(page, "user").jobs, job => [job.facts.owner]);
    return countedOptions(counts.keys(), counts, "job");
}

/** @param {Page} page */
function stateOptions(page) {
    const { nodes, jobs } = shownWithout(page, "state");
    /** @type {(label: string, counts: Map<string, number>, noun: string) => HTMLElement} */
    const group = (label, counts, noun) => {
        const made = element("optgroup", ...countedOptions(counts.keys(), counts, noun));
        made.setAttribute("label", label);
        return made;
    };
    return [
        group("Of jobs", tally(jobs, job => [job.facts.state]), "job"),
        group("Of nodes", tally(nodes, node => [node.status]), "node"),
    ];
}

/** @param {Page} page */
function foundText({ address, shown }) {
    if (shown.isTooLong)
        return "That list has too many hosts";
    if (!isFiltered(address) && !address.has("switch"))
        return "";
    const jobs = plural(shown.jobs.length, "job");
    const nodes = plural(shown.nodes.length, "node");
    const places = ["reservation", "switch"].filter(key => address.has(key))
        .map(key => ` in ${key === "switch" ? "" : `${key} `}${chosen(address, key)}`);
    return `${jobs}, ${allWait(shown.jobs) ? "waiting among " : ""}${nodes}${places.join(",")}`;
}

/** @param {Page} page */
export function showControls(page) {
    /** @type {(key: string, label: string, options: HTMLElement[]) => void} */
    const show = (key, label, options) => {
        showOptions(key, [new Option(label, ""), ...options], chosen(page.address, key));
        byId(key).classList.toggle("set", page.address.has(key));
    };
    show("partition", "All partitions", partitionOptions(page));
    show("user", "All users", userOptions(page));
    show("state", "All states", stateOptions(page));
    searchBox().placeholder = `Job, user, hosts, ${page.cluster.facts.switch_word}, reason…`;
    const found = foundText(page);
    byId("found").textContent = found;
    byId("clear").hidden = !found;
}

/**
 * Only for an address that does not come from typing: keys typed since then would be lost.
 * @param {Address} address
 */
export function showSearchText(address) {
    searchBox().value = chosen(address, "find");
}

/**
 * Back undoes a search as a whole, and not letter by letter. A new search clears the selected
 * job, whose nodes would stand out in place of the nodes that are found. Deleting keeps the job.
 */
export function chooseSearchText() {
    const find = searchBox().value.trim();
    const before = chosen(currentPage().address, "find");
    if (find === before)
        return;
    const isDeleting = before.startsWith(find);
    choose(isDeleting ? { find } : { find, job: "" }, location.hash !== hashAfterTyping);
    hashAfterTyping = location.hash;
}

export function listenToControls() {
    let timer = 0;
    byId("search").oninput = () => { // keys that came during a search go into one next search
        clearTimeout(timer);
        timer = setTimeout(chooseSearchText);
    };
    for (const key of ["partition", "user", "state"]) {
        byId(key).onchange = () => {
            const { value } = controlOf(key);
            choose(value ? { [key]: value, job: "" } : { [key]: "" });
        };
    }
    byId("clear").onclick = () => {
        searchBox().value = "";
        choose(Object.fromEntries([...FILTER_KEYS, "switch"].map(key => [key, ""])));
        byId("search").focus({ preventScroll: true });
    };
}
