// SPDX-License-Identifier: GPL-2.0-or-later
// The types that several modules share. Only tsc reads this file.

/** What can go into an element. */
type Content = Node | string;

/** A rectangle, in CSS pixels. */
interface Area { x: number; y: number; width: number; height: number }

/** One record of a sheet, by key. A fact that is unknown is missing. */
type Facts = Record<string, string>;

/** doc/tree.md explains the parts of a resource. */
type Part = "used" | "free" | "stranded" | "unavailable" | "unknown";
type Amounts = Record<Part | "total", number>;

interface Usage {
    cpus: Amounts;
    gpus: Amounts;
    memory: Amounts; // in MiB
    gpuTypes: [string, Amounts][]; // GPUs without a type have the name ""
}

interface Job {
    id: string; // as links have it: "j4105"
    facts: Facts;
    partitions: string[]; // several, if the job waits in several
    nodes: ClusterNode[]; // the nodes that the job is on now
    planned: ClusterNode[]; // the nodes that backfill keeps for the waiting job
    answer: Facts[]; // fit's answer, as digest_answers.c tells; empty if there is none
}

/** A run of a node's cells, which are numbered through its CPUs and on through its GPUs. */
interface Cells {
    first: number;
    count: number;
    holder: string; // a job's id, "busy" for a job that is not listed, or a Part
    job: Job | undefined;
}

interface ClusterNode {
    id: string; // as links have it: "n-node8"
    name: string;
    status: string; // one of NODE_STATUSES
    facts: Facts;
    partitions: string[];
    usage: Usage;
    cells: Cells[];
    jobs: Job[]; // suspended and completing jobs too
    cables: Facts[]; // the node's own faulty cables
    box: Box; // the innermost box around the node
}

/** A switch or a group on the map. Its members are all boxes or all nodes. */
interface Box {
    name: string;
    isSwitch: boolean; // or a block, or what else the topology is made of
    parent: Box | null;
    children: Box[];
    nodes: ClusterNode[]; // those of inner boxes too
    cables: Facts[]; // the switch's faulty uplinks
}

interface Cluster {
    facts: Facts;
    top: Box; // the whole map, with the nodes in display order
    boxes: Map<string, Box>; // by name
    nodes: Map<string, ClusterNode>; // by id
    hosts: Map<string, ClusterNode>; // the same nodes, by name
    jobs: Map<string, Job>; // by id; running jobs come first
    switches: Map<string, Facts>; // the switches of the network, by name
    reservations: Facts[];
    cables: Facts[]; // only faulty cables
}

/**
 * What the viewer has chosen, as the page's address has it after the "#". The keys are job, node,
 * find, partition, user, state, reservation, switch, view, hours, colour, names, sort and
 * descending.
 */
type Address = URLSearchParams;

/** New values for some keys of the address; "" takes a key away. */
type Choices = Record<string, string>;

/**
 * One thing that a filter asks for. A criterion with only nodes leaves the jobs on those nodes,
 * and one with only jobs leaves the nodes of those jobs.
 */
interface Criterion { nodes?: Set<ClusterNode>; jobs?: Set<Job> }

/** What the search, the filter controls and the zoom leave. */
interface Shown {
    nodes: ClusterNode[];
    jobs: Job[];
    criteria: Map<string, Criterion[]>; // by the key of the address that gave them
    isByNodes: boolean; // the jobs are only those on the nodes, or only jobs that wait for them
    isTooLong: boolean; // the search has a host list of too many hosts
}

/** The state of the page. state.js makes a new one for each change. */
interface Page {
    readonly cluster: Cluster;
    readonly address: Address;
    readonly shown: Shown;
}

/** One way to show the nodes: the map of the present, or the chart of the days ahead. */
interface View {
    show: (page: Page) => void;
    paint: () => void; // again, for another job under the pointer
    onScroll: () => void;
    isLayoutCurrent: () => boolean;
    cursor: () => HTMLElement; // the view's one stop for Tab
    cursorNodeId: () => string;
    moveCursor: (nodeId?: string) => void;
}

/** What keeps a part of a node from being free, for some time. Times are in seconds from now. */
interface Bar {
    kind: string; // "running", "planned", "reserved", "unlisted", a Part, or a node's status
    from: number;
    until: number; // Infinity if no end is known
    cpus: number; // 0 for a bar that takes all that the bars with CPUs leave of the node
    job?: Job;
    reservation?: Facts;
}
