// SPDX-License-Identifier: GPL-2.0-or-later
// Aids for maps, lists and ranges.

/**
 * The value for a key. If the map has no value for the key yet, one is made.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => V} make
 */
export function valueFor(map, key, make) {
    if (!map.has(key))
        map.set(key, make());
    return /** @type {V} */ (map.get(key));
}

/**
 * A function like work() that keeps its result for each object. The object must not change.
 * @template {object} K
 * @template V
 * @param {(key: K) => V} work
 * @returns {(key: K) => V}
 */
export function remembered(work) {
    /** @type {WeakMap<K, V>} */
    const results = new WeakMap();
    return key => {
        if (!results.has(key))
            results.set(key, work(key));
        return /** @type {V} */ (results.get(key));
    };
}

/**
 * For each key, the sum of the weights of the things with that key.
 * @template T, K
 * @param {Iterable<T>} things
 * @param {(thing: T) => K[]} keysOf
 * @param {(thing: T) => number} weightOf
 */
export function tally(things, keysOf, weightOf = () => 1) {
    /** @type {Map<K, number>} */
    const sums = new Map();
    for (const thing of things) {
        for (const key of keysOf(thing))
            sums.set(key, (sums.get(key) || 0) + weightOf(thing));
    }
    return sums;
}

/**
 * The values for the keys. A key that the map lacks is skipped.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K[]} keys
 */
export function lookUpAll(map, keys) {
    return /** @type {V[]} */ (keys.map(key => map.get(key)).filter(Boolean));
}

/**
 * @param {string | undefined} list
 * @param {string} separator
 */
export function itemsOf(list, separator = ",") {
    return list ? list.split(separator).filter(Boolean) : [];
}

/**
 * @param {number} number
 * @param {number} first
 * @param {number} count
 */
export function isWithin(number, first, count) {
    return number >= first && number < first + count;
}

/**
 * If the limits cross, the lower limit wins.
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export function clamp(number, least, most) {
    return Math.max(Math.min(number, most), least);
}
