// SPDX-License-Identifier: GPL-2.0-or-later
// Making and finding elements. An element gets text or other elements, and never markup.

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
    return /** @type {HTMLElement[]} */ (Array.from(within.querySelectorAll(selector)));
}

/**
 * @param {string} name  A tag, and its classes after dots: "li.down".
 * @param {...Content} children
 */
export function element(name, ...children) {
    const [tag, ...classes] = name.split(".");
    const made = document.createElement(tag);
    made.classList.add(...classes);
    made.append(...children);
    return made;
}

/**
 * @param {string} fragment  What follows the "#".
 * @param {...Content} children
 */
export function anchor(fragment, ...children) {
    const link = element("a", ...children);
    link.setAttribute("href", `#${fragment}`);
    return link;
}

/**
 * Replace the children. There may be more children than a call can take as arguments.
 * @param {HTMLElement} parent
 * @param {Content[]} children
 */
export function fill(parent, children) {
    const fragment = document.createDocumentFragment();
    children.forEach(child => fragment.append(child));
    parent.replaceChildren(fragment);
}

/** @param {string} id */
export function controlOf(id) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
}

/**
 * Fill a <select> and choose a value. A value that no option has, as in an old link, is added.
 * @param {string} id
 * @param {HTMLElement[]} options
 * @param {string} value
 */
export function showOptions(id, options, value) {
    const control = controlOf(id);
    fill(control, options);
    control.value = value;
    if (control.value !== value)
        control.append(new Option(`${value} (none)`, value, true, true));
}

/**
 * @param {HTMLElement} target
 * @param {Area} area
 */
export function position(target, { x, y, width, height }) {
    target.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
    return target;
}

/**
 * The nearest element around an event's target that matches the selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closestTo(event, selector) {
    return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Whether a key is for the browser or the system to handle.
 * @param {KeyboardEvent} event
 */
export function isForBrowser(event) {
    return event.ctrlKey || event.altKey || event.metaKey;
}

/**
 * Whether a click on a link is for the browser to handle.
 * @param {MouseEvent} event
 */
export function isForNewWindow(event) {
    return event.ctrlKey || event.metaKey || event.shiftKey;
}
