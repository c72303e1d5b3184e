/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The sizes at which the map can be drawn, in CSS pixels.
/* exported scalesFor */

/**
 * How large things are drawn.
 * @typedef {object} Scale
 * @property {"cells" | "bar" | "square"} look  Only a square has no name.
 * @property {number} width  Of a node.
 * @property {number} height
 * @property {number} gap  Between nodes.
 * @property {Trim} leaf  For a box of nodes.
 * @property {Trim} upper  For a box of boxes.
 */
/** @typedef {{title: number, padding: number, gap: number}} Trim  The gap is between boxes. */

/**
 * From the best down.
 * @param {number} nameWidth
 * @returns {Scale[]}
 */
function scalesFor(nameWidth) {
    const roomy = { title: 24, padding: 7, gap: 8 };
    const tight = { title: 17, padding: 4, gap: 4 };
    const small = { title: 14, padding: 2, gap: 3 };
    const bare = { title: 0, padding: 1, gap: 1 };
    const spaced = (/** @type {number} */ gap) => ({ title: 0, padding: 0, gap });
    /** @type {(look: "cells" | "bar", width: number, height: number, trim: Trim) => Scale} */
    const named = (look, width, height, trim) => ({
        look, width: Math.max(width, nameWidth), height, gap: trim.gap, leaf: trim, upper: trim,
    });
    /** @type {(side: number, leaf: Trim, upper: Trim) => Scale} */
    const square = (side, leaf, upper) =>
        ({ look: "square", width: side, height: side, gap: side > 14 ? 2 : 1, leaf, upper });
    return [
        ...[[160, 130], [128, 104], [96, 80], [72, 68], [64, 58], [56, 46]]
            .map(([width, height]) => named("cells", width, height, roomy)),
        named("cells", 48, 44, tight),
        named("bar", 40, 36, tight),
        named("bar", 40, 30, tight),
        ...[30, 26, 22, 19, 16].map(side => square(side, tight, tight)),
        ...[16, 14, 12, 10, 9, 8].map(side => square(side, small, small)),
        ...[10, 8, 7, 6, 5, 4, 3].map(side => square(side, bare, small)),
        ...[4, 3, 2].map(side => square(side, spaced(2), spaced(5))),
        ...[2, 1].map(side => ({ ...square(side, spaced(1), spaced(3)), gap: 0 })),
    ];
}
/*]]>*/
