/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Aids for maps, lists and ranges.
/* exported valueFor, remembered, tally, lookUpAll, itemsOf, isWithin, clamp */

/**
 * The value for a key, which is made if there is none yet.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => V} make
 */
function valueFor(map, key, make) {
    if (!map.has(key))
        map.set(key, make());
    return /** @type {V} */ (map.get(key));
}

/**
 * The same function, but it works only once for each object, which must not change.
 * @template {object} K
 * @template V
 * @param {(key: K) => V} work
 * @returns {(key: K) => V}
 */
function remembered(work) {
    /** @type {WeakMap<K, V>} */
    const results = new WeakMap();
    return key => {
        if (!results.has(key))
            results.set(key, work(key));
        return /** @type {V} */ (results.get(key));
    };
}

/**
 * For each key, the sum of the weights of the things that have it.
 * @template T, K
 * @param {Iterable<T>} things
 * @param {(thing: T) => K[]} keysOf
 * @param {(thing: T) => number} weightOf
 */
function tally(things, keysOf, weightOf = () => 1) {
    /** @type {Map<K, number>} */
    const sums = new Map();
    for (const thing of things) {
        for (const key of keysOf(thing))
            sums.set(key, (sums.get(key) || 0) + weightOf(thing));
    }
    return sums;
}

/**
 * What a map has for these keys, without those that it lacks.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K[]} keys
 */
function lookUpAll(map, keys) {
    return /** @type {V[]} */ (keys.map(key => map.get(key)).filter(Boolean));
}

/**
 * @param {string | undefined} list
 * @param {string} separator
 */
function itemsOf(list, separator = ",") {
    return list ? list.split(separator).filter(Boolean) : [];
}

/**
 * @param {number} number
 * @param {number} first
 * @param {number} count
 */
function isWithin(number, first, count) {
    return number >= first && number < first + count;
}

/**
 * The least wins if the limits cross.
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
function clamp(number, least, most) {
    return Math.max(Math.min(number, most), least);
}
/*]]>*/
