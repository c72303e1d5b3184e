/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The search box and the filters beside it. Each offers what the others leave, with its count.
/* global byId, element, fill, tally, compareNaturally, plural, choose, chosen, viewOf, FILTER_KEYS,
   isFiltered, shownWithout */
/* exported showOptions, showControls, showSearchText, chooseSearchText, listenToControls */

/** @param {string} id */
function controlOf(id) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
}

/**
 * A value that the page does not have, as an old link may name, is offered too.
 * @param {string} id
 * @param {HTMLElement[]} options
 * @param {string} value
 */
function showOptions(id, options, value) {
    const control = controlOf(id);
    fill(control, options);
    control.value = value;
    if (control.value !== value)
        control.append(new Option(`${value} (none)`, value, true, true));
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
    if (!isFiltered(view))
        return "";
    return `${plural(shown.jobs.length, "job")}, ${plural(shown.nodes.length, "node")}`;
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
    byId("found").textContent = foundText(page);
    byId("clear").hidden = !isFiltered(page.view);
}

/**
 * Only for a view that the viewer has not typed, or what was typed since would be lost.
 * @param {View} view
 */
function showSearchText(view) {
    controlOf("search").value = chosen(view, "find");
}

/** Back undoes a search as a whole, and not letter by letter. */
function chooseSearchText() {
    const isNew = !viewOf(location.hash).has("find");
    choose({ find: controlOf("search").value.trim() }, isNew);
}

function listenToControls() {
    let timer = 0;
    byId("search").oninput = () => { // keys that came during a search all go into the next one
        clearTimeout(timer);
        timer = setTimeout(chooseSearchText);
    };
    for (const key of ["partition", "user", "state", "colour"])
        byId(key).onchange = () => choose({ [key]: controlOf(key).value });
    byId("clear").onclick = () => {
        controlOf("search").value = "";
        choose(Object.fromEntries(FILTER_KEYS.map(key => [key, ""])));
        byId("search").focus({ preventScroll: true });
    };
}
/*]]>*/
