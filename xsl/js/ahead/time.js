// SPDX-License-Identifier: GPL-2.0-or-later
// The time that runs to the right: how much of it is shown, and what its points are called. As in
// fit's answers, a time of day is the cluster's clock now, plus the seconds until then.

import { remembered } from "../util/collections.js";
import { formatDuration } from "../util/format.js";
import { chosen } from "../data/address.js";
import { spanOf } from "../data/bars.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

export const OFFERED_HOURS = [3, 6, 12, 24, 48, 96, 168, 336, 720];
const MAX_DEFAULT_SECONDS = 14 * DAY;
const TICK_STEPS = [0.5, 1, 2, 3, 6, 12, 24, 48, 96, 168, 336].map(hours => hours * HOUR);
const MIN_TICK_DISTANCE = 56;
const DAYS =
    new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", timeZone: "UTC" });

/**
 * Enough hours to show nine in ten ends of running jobs, nine in ten planned starts, and the start
 * of the next reservation.
 * @type {(cluster: Cluster) => number}
 */
const defaultHours = remembered(cluster => {
    const jobs = Array.from(cluster.jobs.values()).filter(job => job.facts.span);
    const spans = jobs.map(job => spanOf(job.facts));
    /** @param {number[]} times */
    const near = times =>
        Float64Array.from(times.filter(time => time > 0 && time < MAX_DEFAULT_SECONDS)).sort();
    const ends = near(spans.filter(span => span.from === 0).map(span => span.until));
    const starts = near(spans.map(span => span.from));
    const [reserved] = near(cluster.reservations.map(each => spanOf(each).from));
    const usual = [ends, starts].map(times => times[Math.floor(0.9 * (times.length - 1))]);
    const needed = Math.max(...[...usual, reserved].filter(Boolean), 4 * HOUR);
    return OFFERED_HOURS.find(hours => hours * HOUR > 1.1 * needed) || MAX_DEFAULT_SECONDS / HOUR;
});

/** @param {Page} page */
export function secondsShown({ cluster, address }) {
    const hours = Number(chosen(address, "hours"));
    return HOUR * (OFFERED_HOURS.includes(hours) ? hours : defaultHours(cluster));
}

/**
 * The cluster's clock in seconds, as if that were UTC; NaN if the input has no time.
 * @param {Cluster} cluster
 */
function clockOf({ facts: { time = "" } }) {
    return Date.parse(`${time.replace(" ", "T")}Z`) / 1000;
}

/** @param {number} clock */
function timeOfDay(clock) {
    return new Date(1000 * clock).toISOString().slice(-13, -8);
}

/**
 * "now", "17:52", "Wed 11 17:30", or the date of a time that is weeks away.
 * @param {Cluster} cluster
 * @param {number} time  Seconds from now.
 */
export function formatTimeAhead(cluster, time) {
    const now = clockOf(cluster);
    const then = now + time;
    if (time <= 0)
        return "now";
    if (Number.isNaN(now))
        return `in ${formatDuration(time)}`;
    if (time > MAX_DEFAULT_SECONDS)
        return new Date(1000 * then).toISOString().split("T")[0];
    const isToday = Math.floor(then / DAY) === Math.floor(now / DAY);
    return isToday ? timeOfDay(then) : `${DAYS.format(1000 * then)} ${timeOfDay(then)}`;
}

/**
 * Round times of day, as close as their labels may be. A tick at midnight has the day's name.
 * @param {Cluster} cluster
 * @param {Chart} chart
 */
export function ticksOf(cluster, { seconds, width }) {
    const step = TICK_STEPS.find(each => width * each / seconds >= MIN_TICK_DISTANCE) || seconds;
    const now = clockOf(cluster);
    const ticks = [];
    for (let time = step - (now || 0) % step; time < seconds; time += step) {
        const isDay = (now + time) % DAY === 0;
        const label = isDay ? DAYS.format(1000 * (now + time)) : formatHour(now, time);
        ticks.push({ time, isDay, label });
    }
    return ticks;
}

/**
 * @param {number} now
 * @param {number} time
 */
function formatHour(now, time) {
    return Number.isNaN(now) ? `+${formatDuration(time)}` : timeOfDay(now + time);
}
