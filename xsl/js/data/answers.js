// SPDX-License-Identifier: GPL-2.0-or-later
// What fit has said of a waiting job. The answers come ready-made in the sheet "answers".

import { itemsOf, lookUpAll } from "../util/collections.js";
import { formatNumber } from "../util/format.js";
import { nodesNamed } from "./cluster.js";

/**
 * Nodes of which the answer says the same.
 * @typedef {object} Ruling
 * @property {boolean} hasRoom  The nodes are not ruled out.
 * @property {string} label  For all the nodes, with their number.
 * @property {string} note  For one of the nodes.
 * @property {ClusterNode[]} nodes
 */

/**
 * The lines of one part of the answer.
 * @param {Job} job
 * @param {string} part
 */
export function linesOf(job, part) {
    return job.answer.filter(entry => entry.part === part).map(entry => entry.text || "");
}

/**
 * The jobs that the job waits for, as far as the page has them.
 * @param {Cluster} cluster
 * @param {Job} job
 */
export function awaitedBy(cluster, job) {
    return lookUpAll(cluster.jobs, linesOf(job, "waits_for").flatMap(ids => itemsOf(ids)));
}

/**
 * The answer's reasons for ruling nodes out, and last the nodes that have room.
 * @param {Cluster} cluster
 * @param {Job} job
 * @returns {Ruling[]}
 */
export function rulingsOf(cluster, job) {
    const rulings = job.answer.filter(entry => entry.nodelist).map(({ part, text, nodelist }) => {
        const nodes = nodesNamed(cluster, nodelist);
        const count = formatNumber(nodes.length);
        const hasRoom = part !== "ruled_out";
        if (!hasRoom)
            return { nodes, hasRoom, label: `${count} ${text}`, note: `Ruled out: a node ${text}` };
        if (part === "left")
            return { nodes, hasRoom, label: `${count} left. ${text}`, note: `Has room. ${text}` };
        return { nodes, hasRoom, label: `${count} where it would start`, note: "Has room now." };
    });
    return rulings.filter(ruling => ruling.nodes.length > 0)
        .sort((a, b) => Number(a.hasRoom) - Number(b.hasRoom));
}

/**
 * What the answer and backfill's plan say of one node.
 * @param {Cluster} cluster
 * @param {Job} job
 * @param {ClusterNode} node
 */
export function notesOn(cluster, job, node) {
    const rulings = rulingsOf(cluster, job).filter(ruling => ruling.nodes.includes(node));
    const notes = rulings.map(ruling => ruling.note);
    return job.planned.includes(node) ? [...notes, "Planned for it by backfill."] : notes;
}

/** @param {Job} job */
export function fitCommandFor(job) {
    return `lml_slurm fit -j ${job.id.slice(1)}`;
}
