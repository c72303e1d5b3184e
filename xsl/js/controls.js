/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The search box and the filters beside it. Each offers what the others leave, with its count.
/* global byId, controlOf, element, showOptions, tally, compareNaturally, plural, choose, chosen,
   viewOf, FILTER_KEYS, allWait, isFiltered, shownWithout */
/* exported searchBox, showControls, showSearchText, chooseSearchText, listenToControls */

let typedAddress = "none";

function searchBox() {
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
function foundText({ view, shown }) {
    if (shown.isTooLong)
        return "That list has too many hosts";
    if (!isFiltered(view) && !view.has("switch"))
        return "";
    const jobs = plural(shown.jobs.length, "job");
    const nodes = plural(shown.nodes.length, "node");
    const zoom = view.has("switch") ? ` in ${chosen(view, "switch")}` : "";
    return `${jobs}, ${allWait(shown.jobs) ? "waiting among " : ""}${nodes}${zoom}`;
}

/** @param {Page} page */
function showControls(page) {
    /** @type {(key: string, label: string, options: HTMLElement[]) => void} */
    const show = (key, label, options) => {
        showOptions(key, [new Option(label, ""), ...options], chosen(page.view, key));
        byId(key).classList.toggle("set", page.view.has(key));
    };
    show("partition", "All partitions", partitionOptions(page));
    show("user", "All users", userOptions(page));
    show("state", "All states", stateOptions(page));
    const found = foundText(page);
    byId("found").textContent = found;
    byId("clear").hidden = !found;
}

/**
 * Only for a view that the viewer has not typed, or what was typed since would be lost.
 * @param {View} view
 */
function showSearchText(view) {
    searchBox().value = chosen(view, "find");
}

/**
 * Back undoes a search as a whole, and not letter by letter. A new one lets go of the job, whose
 * nodes would stand out in place of those that are found.
 */
function chooseSearchText() {
    const find = searchBox().value.trim();
    if (find === chosen(viewOf(location.hash), "find"))
        return;
    choose({ find, job: "" }, location.hash !== typedAddress);
    typedAddress = location.hash;
}

function listenToControls() {
    let timer = 0;
    byId("search").oninput = () => { // keys that came during a search all go into the next one
        clearTimeout(timer);
        timer = setTimeout(chooseSearchText);
    };
    for (const key of ["partition", "user", "state"])
        byId(key).onchange = () => choose({ [key]: controlOf(key).value, job: "" });
    byId("colour").onchange = () => choose({ colour: controlOf("colour").value });
    byId("clear").onclick = () => {
        searchBox().value = "";
        choose(Object.fromEntries([...FILTER_KEYS, "switch"].map(key => [key, ""])));
        byId("search").focus({ preventScroll: true });
    };
}
/*]]>*/
