// A board that the server drew, made to answer a mouse, a finger and the keyboard.

import {attempt, h, picture, refill, s} from './dom.js'
import {t} from './words.js'

export const COLUMNS = 'ABCDEFGHJKLMNOPQRSTUVWXYZ'
/** Where points are closer than this many pixels, a finger aims with one tap and plays with a second. */
const FINGER = 30
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]}
/** @type {Record<string, string>} */
const COLOURS = {B: 'Black', W: 'White', R: 'Red', G: 'Green', Y: 'Yellow', P: 'Purple'}

/**
 * What a view does with a board.
 * @typedef {object} User
 * @property {(point: string) => unknown} pick
 * @property {(cursor: string | null, pressed: string | null) => SVGElement[]} marks
 * @property {(from: string, to: string) => unknown} [drag]
 * @property {(key: string) => boolean} [key] Says whether it took the key.
 * @property {(point: string) => string | undefined} [describe]
 * @property {(isSmall: boolean) => boolean} [aims] Whether a finger must tap twice.
 */

/**
 * The column and the row of a vertex.
 * @param {string} point
 * @returns {[number, number]}
 */
export function place(point) {
  return [COLUMNS.indexOf(point.charAt(0)), Number(point.slice(1)) - 1]
}

export class Board {
  /** @type {string | null} */
  cursor = null
  /** @type {string | null} Where a drag began. */
  pressed = null
  #byKeys = false
  #drawn = ''
  /** @type {Map<string, Element>} The parts of the picture, by the SVG that they came as. */
  #parts = new Map()
  /** @type {Map<string | null, string | null>} The colour on each point that has a stone. */
  #stones = new Map()
  #grid = {width: 0, height: 0, margin: 0, pitch: 1, turned: 0}
  #wood = h('div')
  #layer = s('svg', {class: 'layer', 'aria-hidden': 'true'})
  #voice = h('p', {class: 'unseen', 'aria-live': 'polite'})

  /** @param {User} user */
  constructor(user) {
    this.user = user
    const label = t('The board. Arrow keys move the cursor, and Enter plays there.')
    const attributes = {class: 'board', tabindex: 0, role: 'application', 'aria-label': label}
    this.element = h('div', attributes, this.#wood, this.#layer, this.#voice)
    this.element.addEventListener('keydown', event => this.#key(event))
    this.element.addEventListener('blur', () => this.#byKeys && this.#aim(null))
    this.element.addEventListener('pointerdown', event => {
      this.pressed = event.button === 0 ? this.#under(event) : null
    })
    this.element.addEventListener('pointermove', event => {
      const isDrag = this.pressed !== null && this.pressed !== this.#under(event)
      if (event.pointerType !== 'touch' || isDrag) this.#aim(this.#under(event))
    })
    this.element.addEventListener('pointerup', event => attempt(() => this.#release(event)))
    this.element.addEventListener('pointercancel', () => (this.pressed = null))
    this.element.addEventListener('pointerleave', event => {
      this.pressed = null
      if (event.pointerType !== 'touch') this.#aim(null)
    })
  }

  /** @param {string} svg */
  show(svg) {
    if (svg === this.#drawn) return this.paint()
    const drawing = picture((this.#drawn = svg))
    const [width, height, margin, pitch, turned] = (drawing.dataset.grid ?? '')
      .split(' ')
      .map(Number)
    this.#grid = {width, height, margin, pitch, turned}
    const box = drawing.viewBox.baseVal
    this.element.style.setProperty('--wide', String(box.width))
    this.element.style.setProperty('--high', String(box.height))
    this.#layer.setAttribute('viewBox', `0 0 ${box.width} ${box.height}`)
    const stones = [...drawing.querySelectorAll('[data-stone]')]
    this.#stones = new Map(
      stones.map(it => [it.getAttribute('data-at'), it.getAttribute('data-stone')]),
    )
    this.#replace(drawing)
    this.cursor &&= this.name(...place(this.cursor))
    return this.paint()
  }

  /**
   * Keeps the parts that have not changed, so that a move repaints one stone and not the board.
   * @param {SVGSVGElement} drawing
   */
  #replace(drawing) {
    const shown = this.#wood.firstElementChild
    const root =
      shown?.getAttribute('data-grid') === drawing.dataset.grid && shown ? shown : drawing
    const writer = new XMLSerializer()
    const parts = new Map()
    for (const part of drawing.children) {
      const key = writer.serializeToString(part)
      parts.set(key, (root === shown && this.#parts.get(key)) || part)
    }
    const kept = new Set(parts.values())
    for (const part of [...root.children]) if (!kept.has(part)) part.remove()
    let next = root.firstElementChild
    for (const part of kept) {
      if (part === next) next = part.nextElementSibling
      else root.insertBefore(part, next)
    }
    this.#parts = parts
    if (root !== shown) this.#wood.replaceChildren(root)
  }

  /** Redraws what lies over the server's picture. */
  paint() {
    const frame = this.#byKeys && this.cursor && this.square(this.cursor, 'cursor')
    refill(this.#layer, this.user.marks(this.cursor, this.pressed), frame)
  }

  /** Drops all that shows where the last player pointed. */
  forget() {
    this.cursor = this.pressed = null
    this.#voice.textContent = ''
  }

  get isTurned() {
    return this.#grid.turned === 1
  }

  /**
   * The vertex at a column and a row, if it is on the board.
   * @param {number} column
   * @param {number} row
   */
  name(column, row) {
    const {width, height} = this.#grid
    const isOn = column >= 0 && column < width && row >= 0 && row < height
    return isOn ? COLUMNS.charAt(column) + (row + 1) : null
  }

  /**
   * Every vertex of the rectangle with these corners.
   * @param {string} one
   * @param {string} other
   */
  between(one, other) {
    const [[left, bottom], [right, top]] = [place(one), place(other)]
    const points = []
    for (let row = Math.min(bottom, top); row <= Math.max(bottom, top); row++) {
      for (let column = Math.min(left, right); column <= Math.max(left, right); column++) {
        points.push(COLUMNS.charAt(column) + (row + 1))
      }
    }
    return points
  }

  /** @param {string} point */
  at(point) {
    const {width, height, margin, pitch, turned} = this.#grid
    const [column, row] = place(point)
    const [across, down] = turned ? [width - 1 - column, row] : [column, height - 1 - row]
    return {x: margin + pitch * across, y: margin + pitch * down}
  }

  /**
   * @param {string} point
   * @param {string} colour A seat's letter.
   * @param {string} kind
   */
  stone(point, colour, kind) {
    return s('use', {href: `#stone-${colour}`, ...this.at(point), class: kind, 'data-at': point})
  }

  /**
   * @param {string} point
   * @param {number} radius
   * @param {string} kind
   */
  circle(point, radius, kind) {
    const {x, y} = this.at(point)
    return s('circle', {cx: x, cy: y, r: radius, class: kind, 'data-at': point})
  }

  /**
   * @param {string} point
   * @param {string} kind
   */
  square(point, kind) {
    const [{x, y}, side] = [this.at(point), this.#grid.pitch]
    return s('rect', {x: x - side / 2, y: y - side / 2, width: side, height: side, class: kind})
  }

  /**
   * @param {string} point
   * @param {string | number} text
   * @param {string} kind
   */
  text(point, text, kind) {
    return s('text', {...this.at(point), dy: '.35em', class: kind, 'data-at': point}, text)
  }

  /** @param {string} point */
  stoneAt(point) {
    return this.#stones.get(point)
  }

  /** The pixels between two lines. */
  #step() {
    const {width, margin, pitch} = this.#grid
    return (this.element.getBoundingClientRect().width * pitch) / (2 * margin + pitch * (width - 1))
  }

  /** @param {PointerEvent} event */
  #under(event) {
    const {width, height, margin, pitch, turned} = this.#grid
    const box = this.element.getBoundingClientRect()
    const along = (/** @type {number} */ pixels) =>
      Math.round(pixels / this.#step() - margin / pitch)
    const [across, down] = [along(event.clientX - box.left), along(event.clientY - box.top)]
    return turned ? this.name(width - 1 - across, down) : this.name(across, height - 1 - down)
  }

  /** @param {string | null} point */
  #aim(point, byKeys = false) {
    if (point === this.cursor && byKeys === this.#byKeys) return
    this.cursor = point
    this.#byKeys = byKeys
    this.paint()
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [from, point] = [this.pressed, this.#under(event)]
    this.pressed = null
    if (!from || !point) return this.paint()
    const isTouch = event.pointerType === 'touch'
    if (
      isTouch &&
      from === point &&
      point !== this.cursor &&
      this.user.aims?.(this.#step() < FINGER)
    ) {
      return this.#aim(point, true)
    }
    this.#aim(isTouch ? null : point)
    return from === point ? this.user.pick(point) : this.user.drag?.(from, point)
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const {width, height, turned} = this.#grid
    const [arrow, cursor] = [ARROWS[event.key], this.cursor]
    if (arrow) {
      const [column, row] = cursor ? place(cursor) : [width >> 1, height >> 1]
      const way = cursor ? (turned ? -1 : 1) : 0
      const point = this.name(column + way * arrow[0], row + way * arrow[1]) ?? cursor
      this.#aim(point, true)
      if (point) this.#speak(point)
    } else if ((event.key === 'Enter' || event.key === ' ') && cursor) {
      void attempt(() => this.user.pick(cursor))
    } else if (!this.user.key?.(event.key.toLowerCase())) {
      return
    }
    event.preventDefault()
  }

  /** @param {string} point */
  #speak(point) {
    const colour = COLOURS[this.stoneAt(point) ?? '']
    this.#voice.textContent = this.user.describe?.(point) ?? `${point} ${t(colour ?? 'empty')}`
  }
}
