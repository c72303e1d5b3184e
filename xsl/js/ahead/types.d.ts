// SPDX-License-Identifier: GPL-2.0-or-later
// The types that the modules of the days ahead share. Only tsc reads this file.

/** A row of the chart: one node, or all nodes of a box folded into one. */
interface Lane {
    name: string;
    nodes: ClusterNode[];
    box?: Box; // if the lane is folded
    section: Box; // the box that the lane lies in
    y: number;
}

/** Where the parts of the chart go, in CSS pixels. */
interface Chart {
    lanes: Lane[];
    isFolded: boolean;
    laneHeight: number;
    height: number;
    sectionWidth: number; // for the names of sections; 0 if there is just one
    left: number; // where the present is, after the names of sections and lanes
    width: number; // from the present to the end of the time shown
    seconds: number; // the time shown
}

/** For each kind of bar, the CPUs that it takes in each slice of the time shown. */
interface Load { cpus: number; kinds: Map<string, Float64Array> }

/** The days ahead as they are on the screen. */
interface Outlook {
    readonly chart: Chart;
    readonly room: { width: number; height: number };
    readonly paintOfJob: (job: Job) => Paint;
    readonly wantsJob: (job: Job) => boolean; // whether the filters ask for the job
    readonly loads: Load[]; // for each lane, if the lanes are folded
    readonly total: Load;
}
