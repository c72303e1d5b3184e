/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// page.xsl takes this file in as an XML entity, hence the first and the last line.
// All that the script knows it reads from the page, and all that it writes there is text.
"use strict";

const FIRST_ROWS = 300;
const BLOCK_ROWS = 50; // the browser skips a block that is out of sight
const HOSTS_COLUMN = 10;
const SEARCHED_COLUMNS = [0, 1, 2, 3, 8]; // job, name, user, state, partition
const NODE_FACTS = {
    state: "State", reason: "Reason", reason_user: "Set by", reason_time: "Since", cpus: "CPUs",
    gpus: "GPUs", load: "Load", memory: "Memory (MiB)", free_memory: "Free (MiB)",
    partitions: "Partitions", features: "Features",
};

const jobs = new Map(); // by element id: { id, row, cells, nodes, words }
const nodes = new Map(); // by element id: { id, index, tile, name, jobs, words }
const marked = new Map(); // by class: the elements that have it
const collator = new Intl.Collator("en", { numeric: true });
// What the viewer chose: job, node, find, sort, descending, names. The address keeps it.
let view = new URLSearchParams();
let tiles, table, headings, sorted, matching, tabStop;
let pointed = "";
let guests = [];
let rowLimit = FIRST_ROWS;

const byId = id => document.getElementById(id);
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const wordsOf = texts => `\n${texts.join("\n").toLowerCase()}\n`;

function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}

function readPage() {
    for (const row of all("#jobs tbody tr")) {
        const cells = Array.from(row.cells, cell => cell.textContent);
        const words = wordsOf(SEARCHED_COLUMNS.map(column => cells[column]));
        jobs.set(row.id, { id: row.id, row, cells, nodes: new Set(), words });
    }
    tiles = all(".node");
    tiles.forEach((tile, index) => {
        const name = tile.firstChild.textContent;
        const node = { id: tile.id, index, tile, name, jobs: new Set(), words: wordsOf([name]) };
        for (const part of tile.querySelectorAll("[data-job]")) {
            const job = jobs.get(part.dataset.job);
            if (job) {
                job.nodes.add(node);
                node.jobs.add(job);
            }
        }
        tile.setAttribute("role", "button");
        tile.setAttribute("aria-label", `${name}, ${tile.classList[1]}`); // the name may be hidden
        nodes.set(tile.id, node);
    });
    table = document.querySelector("#jobs table");
    headings = all("#jobs th");
}

// Give a class to these elements and no others.
function mark(name, elements) {
    const now = new Set(elements);
    for (const old of marked.get(name) || []) {
        if (!now.has(old))
            old.classList.remove(name);
    }
    now.forEach(each => each.classList.add(name));
    marked.set(name, now);
    byId("map").classList.toggle("veiled", view.has("find") || ["lit", "pinned"].some(
        light => Array.from(marked.get(light) || []).some(each => each.matches(".node"))));
}

const partsOf = (job, node) => all("[data-job]", node.tile).filter(part => part.dataset.job === job.id);

function elementsOf(job) {
    return job ? [job.row, ...Array.from(job.nodes).flatMap(node => [node.tile, ...partsOf(job, node)])] : [];
}

// The switches above a job's nodes, up to the lowest that joins them, each with its share of them.
function switchesOf(job) {
    const shares = new Map();
    for (const node of job ? job.nodes : []) {
        for (let box = node.tile; (box = box.parentNode.closest(".switch"));)
            shares.set(box, (shares.get(box) || 0) + 1);
    }
    const aboveAll = Array.from(shares.keys()).filter(box => shares.get(box) === job.nodes.size);
    aboveAll.slice(1).forEach(box => shares.delete(box));
    return shares;
}

// --- The panel

function factList(title, facts) {
    const known = facts.filter(([, ...values]) => values[0]);
    return [element("h2", title), element("dl", ...known.flatMap(
        ([label, ...values]) => [element("dt", label), element("dd", ...values)]))];
}

function describeJob(job) {
    const switches = Array.from(switchesOf(job));
    const names = isLeaf => switches.filter(([box]) => box.matches(".leaf") === isLeaf)
        .map(([box, count]) => `${box.querySelector("b").textContent} (${count})`).join(", ");
    const facts = headings.map((heading, column) => [heading.textContent, job.cells[column]]);
    if (job.nodes.size)
        facts[HOSTS_COLUMN][0] = "Hosts";
    return factList(`Job ${job.cells[0]}`,
        [...facts.slice(1), ["Leaf switches", names(true)], ["Joined by", names(false)]]);
}

function linkToJob(job, node) {
    const count = kind => partsOf(job, node).filter(part => part.parentNode.matches(kind))
        .reduce((sum, part) => sum + Number(part.dataset.count || 1), 0);
    const held = plural(count(".cpus"), "CPU") + (count(".gpus") ? `, ${plural(count(".gpus"), "GPU")}` : "");
    const link = element("a", `${job.cells[0]} ${job.cells[2]}: ${held}`);
    link.href = `#${job.id}`;
    link.dataset.job = job.id;
    link.style.cssText = job.row.style.cssText;
    return link;
}

function factsOf(node) {
    const lines = node.tile.lastChild.textContent.split("\n");
    return new Map(lines.map(line => line.split(/=(.*)/s, 2)));
}

function describeNode(node) {
    const facts = factsOf(node);
    return factList(node.name, [
        ...Object.entries(NODE_FACTS).map(([key, label]) => [label, facts.get(key)]),
        ["Jobs", ...Array.from(node.jobs, job => linkToJob(job, node))],
        ["CPUs of unseen jobs", facts.get("hidden_cpus")],
    ]);
}

function showSelection() {
    const job = jobs.get(view.get("job"));
    const node = nodes.get(view.get("node"));
    mark("pinned", [...elementsOf(job), ...switchesOf(job).keys()]);
    mark("chosen", node ? [node.tile] : []);
    byId("details").lastChild.replaceChildren(...node ? describeNode(node) : [], ...job ? describeJob(job) : []);
    byId("details").hidden = !job && !node;
    showGuests();
}

// --- The job table

// The jobs that are pinned and pointed at go on top if the table does not list them.
function showGuests() {
    const wanted = [view.get("job"), pointed].filter(id => jobs.has(id)).map(id => jobs.get(id).row);
    guests.filter(row => !wanted.includes(row)).forEach(row => row.remove());
    guests = wanted.filter(row => guests.includes(row) || !row.isConnected);
    guests.filter(row => !row.isConnected).forEach(row => table.tBodies[0].prepend(row));
}

// Only while the table is beside the map, so that what is under the pointer stays there.
function reveal(target) {
    if (target && getComputedStyle(byId("side")).position === "fixed")
        target.scrollIntoView({ block: "nearest" });
}

function showRows() {
    const listed = matching ? sorted.filter(job => matching.has(job)) : sorted;
    if (!table)
        return;
    Array.from(table.tBodies).forEach(block => block.remove());
    table.createTBody(); // for the guests
    for (let first = 0; first < Math.min(listed.length, rowLimit); first += BLOCK_ROWS) {
        const block = element("tbody", ...listed.slice(first, first + BLOCK_ROWS).map(job => job.row));
        block.style.setProperty("--rows", block.rows.length);
        table.append(block);
    }
    guests = [];
    showGuests();
    byId("more").hidden = listed.length <= rowLimit;
    byId("more").textContent = `Show all ${plural(listed.length, "job")}`;
}

function sortJobs() {
    const column = headings.findIndex(heading => heading.textContent === view.get("sort"));
    const sign = view.has("descending") ? -1 : 1;
    sorted = Array.from(jobs.values());
    headings.forEach(heading => heading.removeAttribute("aria-sort"));
    if (column < 0)
        return;
    headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    sorted.sort((a, b) => sign * collator.compare(a.cells[column], b.cells[column]));
}

// A whole name wins over parts of names, so that "node1" does not find node10 too.
function search() {
    const text = (view.get("find") || "").trim().toLowerCase();
    const having = needle => [jobs, nodes].map(
        things => text ? Array.from(things.values()).filter(each => each.words.includes(needle)) : []);
    const exact = having(`\n${text}\n`);
    const [namedJobs, namedNodes] = exact.some(found => found.length) ? exact : having(text);
    const hosts = new Set([...namedNodes, ...namedJobs.flatMap(job => Array.from(job.nodes))]);
    matching = text ? new Set([...namedJobs, ...namedNodes.flatMap(node => Array.from(node.jobs))]) : null;
    mark("found", Array.from(hosts, node => node.tile));
    byId("found").textContent = text && `${plural(matching.size, "job")}, ${plural(hosts.size, "node")}`;
    return { namedJobs, namedNodes, hosts };
}

// --- The viewer's choices

function choose(changes) {
    for (const [key, value] of Object.entries(changes)) {
        if (value)
            view.set(key, value);
        else
            view.delete(key);
    }
    history.replaceState(null, "", `#${view}`);
}

function select(job, node) {
    choose({ job, node });
    showSelection();
    if (job) {
        const [first] = jobs.get(job).nodes;
        reveal(jobs.get(job).row);
        reveal(!node && first && first.tile);
    }
}

function moveTabStop(tile) {
    if (tabStop && tabStop !== tile)
        tabStop.removeAttribute("tabindex");
    tabStop = tile;
    if (tile)
        tile.tabIndex = 0;
}

function restoreView() {
    const target = location.hash.slice(1); // the links that work without a script name an element
    view = new URLSearchParams(jobs.has(target) ? { job: target } : nodes.has(target) ? { node: target }
        : target.includes("=") ? target : "");
    byId("search").value = view.get("find") || "";
    if (byId("names"))
        byId("names").checked = view.has("names") ? view.get("names") === "true" : byId("names").defaultChecked;
    sortJobs();
    search();
    showRows();
    showSelection();
    reveal(byId(view.get("job")));
    moveTabStop(nodes.has(view.get("node")) ? byId(view.get("node")) : tiles[0]);
}

// --- Events

// The ids of the job and the node that an element stands for.
function subjectOf(target) {
    const job = target.closest("[data-job]");
    const node = target.closest(".node, [data-node]");
    return {
        job: job && jobs.has(job.dataset.job) ? job.dataset.job : "",
        node: node ? node.dataset.node || node.id : "",
    };
}

function point(target) {
    const subject = subjectOf(target);
    const job = jobs.get(subject.job);
    const node = target.closest("#map") && nodes.get(subject.node);
    if (subject.job !== pointed) {
        pointed = subject.job;
        mark("lit", elementsOf(job));
        showGuests();
        reveal(node && job && job.row);
    }
    byId("tip").hidden = !node;
    if (node) {
        const facts = factsOf(node);
        byId("tip").textContent = [node.name, facts.get("state"), facts.get("reason"),
            job && `job ${job.cells[0]} (${job.cells[1]}) of ${job.cells[2]}`].filter(Boolean).join(" · ");
    }
}

function onClick(event) {
    const { job, node } = subjectOf(event.target);
    const section = event.target.closest("nav a");
    if (section) { // following the link would drop the view from the address
        byId(section.hash.slice(1)).scrollIntoView();
    } else if (event.target.closest("#details") && job) {
        select(job, view.get("node"));
        byId("close").focus();
    } else if (job || node) {
        const again = job === (view.get("job") || "") && node === (view.get("node") || "");
        select(!again && job, !again && node);
        if (node)
            moveTabStop(byId(node));
        if (node && event.target.closest("#trouble a"))
            tabStop.focus();
    } else {
        if (event.target.closest("#map, #close"))
            select();
        return;
    }
    event.preventDefault();
}

// The tile straight above (step -1) or below (1), in the next row that comes in display order.
function tileAcross(index, step) {
    const from = tiles[index].getBoundingClientRect();
    let best = index, nearest = Infinity;
    for (let i = index + step; tiles[i] && Math.abs(i - index) <= 500; i += step) {
        const to = tiles[i].getBoundingClientRect();
        const down = step * (to.top - from.top);
        const distance = down + 2 * Math.abs(to.left - from.left);
        if (down > from.height / 2 && distance < nearest)
            [best, nearest] = [i, distance];
    }
    return best;
}

const MOVES = new Map([
    ["ArrowLeft", index => index - 1], ["ArrowRight", index => index + 1],
    ["ArrowUp", index => tileAcross(index, -1)], ["ArrowDown", index => tileAcross(index, 1)],
    ["Home", () => 0], ["End", () => tiles.length - 1],
]);

// Enter in the search box goes to the first thing found.
function goToFound() {
    const { namedJobs, namedNodes, hosts } = search();
    const [first] = hosts;
    if (namedJobs.length + namedNodes.length === 1)
        select(namedJobs.length && namedJobs[0].id, namedNodes.length && namedNodes[0].id);
    if (first) {
        moveTabStop(first.tile);
        first.tile.focus();
    }
}

function onKey(event) {
    const node = nodes.get(event.target.id);
    if (event.ctrlKey || event.altKey || event.metaKey)
        return;
    if (event.key === "Escape") {
        select();
        return; // the search box still empties itself
    }
    if (event.target.id === "search") {
        if (event.key === "Enter")
            goToFound();
        return;
    }
    if (event.key === "/") {
        byId("search").focus();
        byId("search").select();
    } else if (node && MOVES.has(event.key)) {
        moveTabStop(tiles[MOVES.get(event.key)(node.index)] || node.tile);
        tabStop.focus();
    } else if (node && (event.key === "Enter" || event.key === " ")) {
        node.tile.click();
    } else {
        return;
    }
    event.preventDefault();
}

function relist(update) {
    update();
    rowLimit = FIRST_ROWS;
    showRows();
    if (table)
        table.closest(".sheet").scrollTop = 0;
}

function listen() {
    let searchTimer;
    for (const heading of headings) {
        const sort = heading.textContent;
        heading.replaceChildren(element("button", sort));
        heading.onclick = () => {
            choose({ sort, descending: view.get("sort") === sort && !view.has("descending") });
            relist(sortJobs);
        };
    }
    byId("search").oninput = event => { // on a large cluster, wait for a pause in the typing
        choose({ find: event.target.value.trim() });
        clearTimeout(searchTimer);
        searchTimer = setTimeout(() => relist(search), Math.min((jobs.size + nodes.size) / 100, 200));
    };
    if (byId("names"))
        byId("names").onchange = event => choose({ names: String(event.target.checked) });
    if (byId("more")) {
        byId("more").onclick = () => {
            rowLimit = Infinity;
            showRows();
        };
    }
    document.body.addEventListener("mouseover", event => point(event.target));
    document.body.addEventListener("focusin", event => point(event.target));
    document.body.addEventListener("mouseleave", () => point(document.body));
    document.body.addEventListener("click", onClick);
    document.body.addEventListener("keydown", onKey);
    window.addEventListener("hashchange", restoreView);
}

// A key or a click starts the wait again, so that the page does not go from under a hand.
function reloadAfter(seconds) {
    let timer;
    const wait = () => {
        clearTimeout(timer);
        timer = setTimeout(() => location.reload(), Math.min(seconds * 1000, 2 ** 31 - 1));
    };
    document.addEventListener("keydown", wait);
    document.addEventListener("pointerdown", wait);
    wait();
}

document.documentElement.classList.add("js");
document.addEventListener("DOMContentLoaded", () => {
    if (document.documentElement.dataset.refresh)
        reloadAfter(Number(document.documentElement.dataset.refresh));
    document.documentElement.classList.add("ready");
    readPage();
    listen();
    restoreView();
});
/*]]>*/
