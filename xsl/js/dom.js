/*<![CDATA[*/
// SPDX-License-Identifier: GPL-2.0-or-later
// Making and finding elements. What goes into them is text or other elements, and never markup.
/* exported byId, all, element, fill, closestTo, isForNewWindow */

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
 * Replace the children, of which there may be more than a call can take as arguments.
 * @param {HTMLElement} parent
 * @param {Content[]} children
 */
function fill(parent, children) {
    const fragment = document.createDocumentFragment();
    children.forEach(child => fragment.append(child));
    parent.replaceChildren(fragment);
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
