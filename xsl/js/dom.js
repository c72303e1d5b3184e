/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Making and finding elements. What goes into them is text or other elements, and never markup.
/* exported byId, all, element, anchor, fill, controlOf, showOptions, position, closestTo,
   isForNewWindow */

/** @typedef {Node | string} Content */

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
function all(selector, within = document) {
    return /** @type {HTMLElement[]} */ (Array.from(within.querySelectorAll(selector)));
}

/**
 * @param {string} name  A tag, and its classes after dots: "li.down".
 * @param {...Content} children
 */
function element(name, ...children) {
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
function anchor(fragment, ...children) {
    const link = element("a", ...children);
    link.setAttribute("href", `#${fragment}`);
    return link;
}

/**
 * Replace the children, of which there may be more than a call can take as arguments.
 * @param {HTMLElement} parent
 * @param {Content[]} children
 */
function fill(parent, children) {
    const fragment = document.createDocumentFragment();
    children.forEach(child => fragment.append(child));
    parent.replaceChildren(fragment);
}

/** @param {string} id */
function controlOf(id) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
}

/**
 * A value that the page does not have, as an old link may name, is offered too.
 * @param {string} id
 * @param {HTMLElement[]} options
 * @param {string} value
 */
function showOptions(id, options, value) {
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
function position(target, { x, y, width, height }) {
    target.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
    return target;
}

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function closestTo(event, selector) {
    return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Whether a click on a link is for the browser to handle.
 * @param {MouseEvent} event
 */
function isForNewWindow(event) {
    return event.ctrlKey || event.metaKey || event.shiftKey;
}
/*]]>*/
