// SPDX-License-Identifier: GPL-2.0-or-later
// The types that the modules of the map share. Only tsc reads this file.

// What a node looks like.

interface Paint {
    colour: string; // as CSS spells it, or the name of a variable of theme.css
    texture?: string; // one of TEXTURES
    sign?: string;
    outline?: string; // a colour; only for the legend
}

type Painter = ReturnType<typeof import("./paint.js").painterFor>;

/** A row of units, such as a node's CPUs. Units outside every stretch have the ground's paint. */
interface Strip {
    count: number;
    ground: Paint;
    stretches: { first: number; count: number; paint: Paint; job?: Job }[];
    hasCells?: boolean; // the units are drawn one by one, if there is room
}

/** What a colouring makes of one node. */
interface Picture { body: Strip; gpus?: Strip; text?: () => string }

/** One of the rectangles into which a picture is cut to fill a tile. */
interface Patch extends Area { paint: Paint; job?: Job }

interface LegendEntry { paint: Paint; label: string; choices?: Choices }

interface Colouring {
    picture: (node: ClusterNode) => Picture;
    legend: LegendEntry[];
    ofJobs?: { paintOf: (job: Job) => Paint; legend: LegendEntry[] }; // for the days ahead
    gpuType?: string; // the type that the colouring is about
    explained?: Job; // the waiting job that the colouring is about
}

/** A colouring, as one of those that the viewer is offered. */
interface ChosenColouring extends Colouring {
    value: string;
    offered: { value: string; label: string }[];
}

/** What stands out. All else is faint. */
interface Emphasis {
    nodes: Set<ClusterNode> | null; // null for all nodes
    jobs: Set<Job> | null; // null for all jobs
    selected: ClusterNode | undefined;
    planned: Set<ClusterNode>; // for the job that is selected
}

// Where the nodes and the boxes go. All sizes are in CSS pixels.

/** The space that the map has, and what the names of its nodes need. */
interface Room { width: number; height: number; nameWidth: number; needsNames: boolean }

/** The height of a box's title, the space within the box's frame, and the space between boxes. */
interface Trim { title: number; padding: number; gap: number }

/** How large things are drawn. */
interface Scale {
    look: "cells" | "bar" | "square"; // only a square has no name
    width: number; // of a node
    height: number;
    gap: number; // between nodes
    leaf: Trim; // for a box of nodes
    upper: Trim; // for a box of boxes
}

interface Tile extends Area { node: ClusterNode }

interface Frame extends Area {
    box: Box;
    title: number; // the height of the title; 0 if there is none
}

interface Layout {
    scale: Scale;
    width: number;
    height: number;
    frames: Frame[]; // a frame comes before the frames within it
    tiles: Tile[]; // in display order
}

/** The map as it is on the screen. */
interface Drawing {
    readonly scope: Box; // the box that is zoomed into
    readonly layout: Layout;
    readonly colouring: Colouring;
}
