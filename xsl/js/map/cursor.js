// SPDX-License-Identifier: GPL-2.0-or-later
// The keyboard on the map. The map is one stop for Tab: a cursor, which the arrows move.

import { byId, isForBrowser, position } from "../util/dom.js";
import { toggleSelection } from "../state.js";
import { zoomIn, zoomOut } from "./bar.js";
import { currentDrawing } from "./map.js";
import { hideTip, showTipAtCursor, tipOfNode } from "./pointer.js";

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
 * The nearest tile above (-1) or below (1). A step sideways counts double.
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

/** The id of the node that the cursor was last moved to. */
export function cursorNodeId() {
    return cursorId;
}

/** The index of the cursor's tile; 0 if the cursor's node is not on the map. */
function cursorIndex() {
    const { tiles } = currentDrawing().layout;
    return Math.max(tiles.findIndex(tile => tile.node.id === cursorId), 0);
}

/** The map of a cluster without nodes has no tile. */
function cursorTile() {
    return currentDrawing().layout.tiles[cursorIndex()];
}

/** @param {string} id  The id of the node to go to. */
export function moveCursor(id = cursorId) {
    cursorId = id;
    const tile = cursorTile();
    byId("cursor").hidden = !tile;
    if (!tile)
        return;
    position(byId("cursor"), tile);
    byId("cursor").setAttribute("aria-label", `${tile.node.name}, ${tile.node.status}`);
}

function tipAtCursor() {
    showTipAtCursor(byId("cursor"), tipOfNode(cursorTile().node, undefined));
}

/** @param {KeyboardEvent} event */
function onCursorKey(event) {
    const { tiles } = currentDrawing().layout;
    const { node } = cursorTile();
    if (isForBrowser(event))
        return;
    cursorId = node.id;
    if (event.key in CURSOR_MOVES)
        moveCursor((CURSOR_MOVES[event.key](tiles, cursorIndex()) || { node }).node.id);
    else if (event.key === "Enter" || event.key === " ")
        toggleSelection(currentDrawing().colouring.explained, node);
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

export function listenToMapCursor() {
    byId("cursor").onkeydown = onCursorKey;
    byId("cursor").onfocus = tipAtCursor;
    byId("cursor").onblur = hideTip;
}
