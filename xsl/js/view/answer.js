// SPDX-License-Identifier: GPL-2.0-or-later
// fit's answer for a waiting job, laid out for the panel. The sentences are fit's own.

import { element } from "../util/dom.js";
import { plural } from "../util/format.js";
import { linkTo } from "../data/address.js";
import { awaitedBy, fitCommandFor, linesOf } from "../data/answers.js";

const MAX_LINKS = 30;

/**
 * A command line that wraps between its options, and not at their dashes.
 * @param {string} options
 */
export function commandLineOf(options) {
    const pieces = options.split(/( )(?=-)/);
    return element("code", ...pieces.map(piece => piece === " " ? piece : element("span", piece)));
}

/**
 * A command line with a button. The browser's clipboard is closed to a page that comes by plain
 * HTTP, as is usual within a site, so the button selects the text and copies the selection.
 * @param {string} label
 * @param {string} text
 */
function toCopy(label, text) {
    const code = commandLineOf(text);
    const button = element("button", "Copy");
    button.setAttribute("aria-label", `Copy: ${label}`);
    button.onclick = () => {
        /** @type {Selection} */ (getSelection()).selectAllChildren(code);
        button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    };
    return element("div.paste", element("span", label), button, code);
}

/** @param {string} line  "fewer nodes:  -p gpu -N 1" */
function optionsToCopy(line) {
    const [, label, options] = line.match(/^\s*(.*?):\s+(-.*)$/) || [];
    return options ? toCopy(label, options) : element("p", line);
}

/** @param {string} line  "     -8 without a GPU" */
function countedLine(line) {
    const [, count = "", text = line] = line.match(/^\s*(-?\d+) (.*)$/) || [];
    return element("p.counted", element("b", count), " ", element("span", text));
}

/** @param {string} line */
function paragraph(line) {
    return element("p", line.trim());
}

/**
 * A part whose first line is its heading.
 * @param {string[]} lines
 * @param {(lines: string[]) => Content[]} bodyOf
 */
function headed([heading, ...lines], bodyOf) {
    return heading ? [element("h3", heading), ...bodyOf(lines)] : [];
}

/** @param {Job[]} jobs */
function linksTo(jobs) {
    const links = jobs.slice(0, MAX_LINKS).map(({ id, facts }) => {
        const link = linkTo({ job: id }, [facts.step, facts.owner].filter(Boolean).join(" "));
        link.className = `job ${facts.stage}`;
        link.style.setProperty("--job", facts.colour);
        return link;
    });
    const rest = jobs.length > MAX_LINKS ? [`and ${plural(jobs.length - MAX_LINKS, "other")}`] : [];
    return jobs.length > 0 ? [element("p.awaited", "Waits for", ...links, ...rest)] : [];
}

/**
 * @param {Cluster} cluster
 * @param {Job} job  A job that waits.
 */
export function describeAnswer(cluster, job) {
    const askFit = (/** @type {string} */ label) => toCopy(label, fitCommandFor(job));
    if (job.answer.length === 0) {
        const label = "This page has no forecast for the job. To get one";
        const line = job.facts.answer ? [paragraph(job.facts.answer)] : [];
        return element("div.answer", ...line, askFit(label));
    }
    const lacksAdvice = linesOf(job, "no_advice").length > 0;
    return element("div.answer",
        ...linesOf(job, "verdict").map(line => element("p.verdict", line)),
        ...linesOf(job, "blockers").map(paragraph),
        ...linksTo(awaitedBy(cluster, job)),
        ...linesOf(job, "request").map(optionsToCopy),
        ...headed(linesOf(job, "places"), lines => [element("pre", lines.join("\n"))]),
        ...headed(linesOf(job, "why_not"), lines => lines.map(countedLine)),
        ...headed(linesOf(job, "advice"), lines => lines.map(optionsToCopy)),
        ...lacksAdvice ? [askFit("To learn whether a smaller job would start now")] : [],
        ...linesOf(job, "caveats").map(paragraph));
}
