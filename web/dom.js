// Building elements. Text is only ever added as text, never parsed as markup.

import {claim} from './presses.js'
import {told} from './words.js'

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat()
    .flatMap(child => (child === null || child === undefined || child === false ? [] : [child]))
    .map(child => (typeof child === 'number' ? String(child) : child))
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event of its name.
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value)
    else if (value === true) element.setAttribute(name, '')
    else if (value || value === 0 || value === '') element.setAttribute(name, String(value))
  }
  element.append(...nodes(children))
  return element
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children)
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function s(tag, attributes = {}, ...children) {
  return dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children)
}

/**
 * A picture that the server drew.
 * @param {string} text
 */
export function picture(text) {
  const root = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement
  if (!(root instanceof SVGSVGElement)) throw new Error('the picture is damaged')
  root.querySelector(':scope > title')?.remove()
  root.setAttribute('aria-hidden', 'true')
  return document.adoptNode(root)
}

/** @type {Set<string>} The keys of the controls whose work is under way. */
const busy = new Set()

/**
 * Does a control's work, unless this press repeats the last or that work is still under way.
 * @param {string} key
 * @param {() => unknown} act
 */
export async function once(key, act) {
  if (!claim() || busy.has(key)) return
  busy.add(key)
  await attempt(act)
  busy.delete(key)
}

/**
 * A button whose failures are shown to the user. Its key keeps the focus on it when it is rebuilt.
 * @param {string} key
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Attributes} attributes With `data-repeats`, every press acts, however quick.
 */
export function button(key, label, act, attributes = {}) {
  const click = () => (attributes['data-repeats'] ? attempt(act) : once(key, act))
  return h('button', {type: 'button', 'data-key': key, click, ...attributes}, label)
}

/**
 * A label with its control.
 * @param {Child} name
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(name, control, help) {
  return h('label', {class: 'field'}, h('span', {}, name), control, help && h('small', {}, help))
}

/**
 * @param {[string, string][]} choices Each value, with its label.
 * @param {string} value
 * @param {(value: string) => unknown} choose
 * @param {Attributes} attributes
 */
export function select(choices, value, choose, attributes = {}) {
  const options = choices.map(([own, label]) =>
    h('option', {value: own, selected: own === value}, label),
  )
  const element = h('select', attributes, options)
  element.addEventListener('change', () => attempt(() => choose(element.value)))
  return element
}

/** @param {string} colour */
export function chip(colour) {
  return h('i', {class: `chip ${colour}`})
}

/** @type {Node | null} What a pointer is pressing. */
let pressed = null
let releaseTimer = 0
/** @type {Map<Element, Child[]>} What waits for the end of that press. */
const deferred = new Map()

function release() {
  pressed = null
  for (const [element, children] of deferred) refill(element, ...children)
}

/** @param {PointerEvent} event */
function press({target, button: which}) {
  clearTimeout(releaseTimer)
  // A menu takes the pointer, and tells nobody when it is let go.
  pressed =
    which === 0 && target instanceof Node && !(target instanceof HTMLSelectElement) ? target : null
}

addEventListener('pointerdown', press, true)
addEventListener('pointercancel', release, true)
addEventListener('click', release, true)
// A press may end with no click.
addEventListener('pointerup', () => (releaseTimer = setTimeout(release, 150)), true)

/**
 * Replaces an element's children, and leaves the focus on the control with the same key. One that is
 * being pressed stays until it is let go, or the click would be lost.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  if (element.contains(pressed)) return void deferred.set(element, children)
  deferred.delete(element)
  const focused = element.contains(document.activeElement) ? document.activeElement : null
  element.replaceChildren(...nodes(children))
  const key = focused?.getAttribute('data-key')
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`)
  if (heir instanceof HTMLElement) heir.focus({preventScroll: true})
}

let toastTimer = 0

/** @param {string} text */
export function toast(text) {
  const element = document.querySelector('#toast')
  if (!element) return
  element.textContent = text
  clearTimeout(toastTimer)
  toastTimer = setTimeout(() => (element.textContent = ''), 3000 + 40 * text.length)
}

/**
 * What went wrong, in the user's language; nothing for work that was called off.
 * @param {unknown} error
 */
export function complaint(error) {
  if (error instanceof DOMException && error.name === 'AbortError') return ''
  return told(error instanceof Error ? error.message : String(error))
}

/**
 * Does something for the user, and says so if it fails.
 * @param {() => unknown} act
 */
export async function attempt(act) {
  try {
    await act()
  } catch (error) {
    if (complaint(error)) toast(complaint(error))
  }
}

/**
 * Hands the user a file.
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content)
  h('a', {href, download: name}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
