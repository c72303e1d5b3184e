/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The legend of the map.
/* global byId, element, fill, NODE_STATUSES, linkTo, PAINTS, painterFor, writeSign, hasSign */
/* exported showLegend */

const SWATCH_SIDE = 16;

/** @param {Paint} paint */
function swatchOf(paint) {
    const canvas = document.createElement("canvas");
    const painter = painterFor(canvas, SWATCH_SIDE, SWATCH_SIDE);
    const area = { x: 0, y: 0, width: SWATCH_SIDE, height: SWATCH_SIDE };
    painter.paint(area, paint);
    writeSign(painter, area, paint);
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", [paint.sign, paint.texture].filter(Boolean).join(", "));
    return canvas;
}

/**
 * The signs that every colouring has, as far as these nodes have them.
 * @param {ClusterNode[]} nodes
 * @returns {LegendEntry[]}
 */
function legendOfSigns(nodes) {
    const statuses = new Set(nodes.filter(hasSign).map(node => node.status));
    const entries = NODE_STATUSES
        .filter(status => statuses.has(status))
        .map(status => ({
            paint: { ...PAINTS[status], texture: undefined },
            label: status,
            choices: { state: status },
        }));
    const hasCables = nodes.some(node => node.cables.length + node.box.cables.length > 0);
    return hasCables ? [...entries, { paint: PAINTS.cable, label: "faulty cable" }] : entries;
}

/**
 * @param {Colouring} colouring
 * @param {ClusterNode[]} nodes
 */
function showLegend(colouring, nodes) {
    const entries = [...colouring.legend, ...legendOfSigns(nodes)];
    fill(byId("legend"), entries.map(({ paint, label, choices }) => {
        if (!choices)
            return element("li", swatchOf(paint), label);
        const link = linkTo(choices, swatchOf(paint), label);
        link.tabIndex = -1; // the keyboard has the controls
        return element("li", link);
    }));
}
/*]]>*/
