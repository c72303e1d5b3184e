/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// The keyboard on the map. The map is one stop for Tab: a cursor, which the arrows move.
/* global byId, position, pathTo, choose, toggleSelection, drawing, zoomTo, hideTip, showTip,
   tipOfNode */
/* exported cursorId, moveCursor, zoomOut, listenToMapCursor */

let cursorId = "";

/** @type {Record<string, (tiles: Tile[], index: number) => Tile | undefined>} */
const CURSOR_MOVES = {
    ArrowLeft: (tiles, index) => tiles[index - 1],
    ArrowRight: (tiles, index) => tiles[index + 1],
    ArrowUp: (tiles, index) => tileAcross(tiles, tiles[index], -1),
    ArrowDown: (tiles, index) => tileAcross(tiles, tiles[index], 1),
    Home: tiles => tiles[0],
    End: tiles => tiles[tiles.length - 1],
};

/**
 * The nearest tile above (-1) or below (1); straight ones count as nearer.
 * @param {Tile[]} tiles
 * @param {Tile} from
 * @param {number} direction
 */
function tileAcross(tiles, from, direction) {
    let best;
    let nearest = Infinity;
    for (const tile of tiles) {
        const onward = direction * (tile.y - from.y);
        const distance = onward + 2 * Math.abs(tile.x - from.x);
        if (onward > from.height / 2 && distance < nearest) {
            best = tile;
            nearest = distance;
        }
    }
    return best;
}

/** The first, if its node is not on the map. */
function cursorIndex() {
    return Math.max(drawing.layout.tiles.findIndex(tile => tile.node.id === cursorId), 0);
}

/** @param {string} id  Of the node that it goes to. */
function moveCursor(id = cursorId) {
    cursorId = id;
    const tile = drawing.layout.tiles[cursorIndex()];
    byId("cursor").hidden = !tile;
    if (!tile)
        return;
    position(byId("cursor"), tile);
    byId("cursor").setAttribute("aria-label", `${tile.node.name}, ${tile.node.status}`);
}

function tipAtCursor() {
    const { left, bottom } = byId("cursor").getBoundingClientRect();
    if (byId("cursor").matches(":focus-visible"))
        showTip(tipOfNode(drawing.layout.tiles[cursorIndex()].node, undefined), left, bottom);
}

/**
 * One step towards a node.
 * @param {ClusterNode} node
 */
function zoomIn(node) {
    const next = pathTo(node.box).find(box => box.parent === drawing.scope);
    cursorId = node.id;
    if (next)
        choose({ switch: next.name });
}

function zoomOut() {
    const { scope, page } = drawing;
    const outer = pathTo(scope).filter(box => box.nodes.length > scope.nodes.length).pop();
    if (outer)
        choose(zoomTo(outer, page.cluster));
}

/** @param {KeyboardEvent} event */
function onCursorKey(event) {
    const { tiles } = drawing.layout;
    const { node } = tiles[cursorIndex()];
    if (event.ctrlKey || event.altKey || event.metaKey)
        return;
    if (event.key in CURSOR_MOVES)
        moveCursor((CURSOR_MOVES[event.key](tiles, cursorIndex()) || { node }).node.id);
    else if (event.key === "Enter" || event.key === " ")
        toggleSelection(drawing.page.view, undefined, node);
    else if (event.key === "+" || event.key === "=")
        zoomIn(node);
    else if (event.key === "-")
        zoomOut();
    else
        return;
    event.preventDefault();
    byId("cursor").scrollIntoView({ block: "nearest" });
    tipAtCursor();
}

function listenToMapCursor() {
    byId("cursor").onkeydown = onCursorKey;
    byId("cursor").onfocus = tipAtCursor;
    byId("cursor").onblur = hideTip;
}
/*]]>*/
