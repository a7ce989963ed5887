// What a click or a drag does on a board under study, and what is drawn over it meanwhile.

import {Board} from './board.js'
import {button, h, s} from './dom.js'
import {colourChip} from './values.js'
import {t} from './words.js'

/** @import {Position, Query, Step} from './types.js' */

/**
 * @typedef {object} Desk
 * @property {Query} query
 * @property {Position} position
 * @property {Step[]} line The line of play that is shown.
 * @property {(change: Partial<Query>) => Promise<void>} change
 * @property {(point: string) => void} choose Selects the region at a point, if there is one.
 * @property {() => string[]} chosenPoints
 * @property {() => void} draw
 */

export class Tools {
  /** @param {Desk} desk @param {string} tool */
  constructor(desk, tool) {
    this.desk = desk
    this.tool = tool
    /** @type {Board} */
    this.board = new Board(this)
  }

  /** @param {string} point */
  async pick(point) {
    const {desk, tool} = this
    const {line, marks} = desk.query
    const chain = desk.position.chains.find(own => own.includes(point))
    if (tool === 'select') desk.choose(point)
    else if (tool === 'play') await desk.change({line: [...line, point]})
    else if (tool === 'region') await this.drag(point, point)
    else if (tool !== 'life')
      await desk.change({line: [...line, `${chain ? 'empty' : tool} ${point}`]})
    else if (chain) {
      const without = (/** @type {string[]} */ points) => points.filter(own => !chain.includes(own))
      const [alive, dead] = [without(marks.alive), without(marks.dead)]
      if (marks.dead.includes(point)) alive.push(...chain)
      else if (!marks.alive.includes(point)) dead.push(...chain)
      await desk.change({marks: {...marks, alive, dead}})
    }
  }

  /** @param {string} from @param {string} to */
  async drag(from, to) {
    if (!this.#draws()) return
    const {marks} = this.desk.query
    const points = this.board.between(from, to)
    const before = this.tool === 'region' ? this.#marked() : []
    const rest = before.filter(point => !points.includes(point))
    const isInside = points.every(point => before.includes(point))
    await this.desk.change({marks: {...marks, within: isInside ? rest : [...rest, ...points]}})
  }

  #draws() {
    return this.tool === 'region' || this.tool === 'select'
  }

  /** The points that a correction starts from. */
  #marked() {
    const {within} = this.desk.query.marks
    return within.length > 0 || this.tool !== 'region' ? within : this.desk.chosenPoints()
  }

  /** @param {boolean} isSmall */
  aims(isSmall) {
    return isSmall && this.tool === 'play'
  }

  /** @param {string | null} cursor @param {string | null} pressed */
  marks(cursor, pressed) {
    const {board, tool, desk} = this
    const {position, query} = desk
    const isDrag = this.#draws() && cursor && pressed && cursor !== pressed
    /** @type {SVGElement[]} */
    const marks = [
      ...(tool === 'region' ? this.#marked() : []).map(point => board.square(point, 'within')),
      ...(isDrag ? board.between(pressed, cursor) : []).map(point => board.square(point, 'within')),
      ...query.marks.alive.map(point => board.circle(point, 6, 'alive')),
      ...query.marks.dead.map(point => board.circle(point, 6, 'dead')),
    ]
    desk.line.forEach(({colour, action}, index, all) => {
      if (all.findIndex(step => step.action === action) < index) return
      const label = s(
        'text',
        {...board.at(action), dy: '.35em', class: `number ${colour}`},
        index + 1,
      )
      marks.push(board.stone(action, colour, 'shown'), label)
    })
    const colour = {play: position.to_move, black: 'B', white: 'W'}[tool]
    const isFree = (/** @type {string} */ point) =>
      tool === 'play' ? position.legal.includes(point) : !position.chains.flat().includes(point)
    if (cursor && colour && isFree(cursor)) marks.push(board.stone(cursor, colour, 'ghost'))
    return marks
  }

  controls() {
    /** @type {[string, import('./dom.js').Child, string][]} */
    const tools = [
      ['select', t('Select'), t('Click a region to select it, or drag to study one part alone.')],
      ['play', t('Try'), t('Click to play a variation.')],
      ['region', t('Region'), t('Drag to add points to the region, or inside it to remove them.')],
      ['life', t('Life'), t('Click a chain to call it dead, then alive, then neither.')],
      ['black', colourChip('B'), t('Click to add black stones, or to remove a stone.')],
      ['white', colourChip('W'), t('Click to add white stones, or to remove a stone.')],
    ]
    const buttons = tools.map(([tool, label, help]) => {
      const choose = () => {
        this.tool = tool
        this.desk.draw()
      }
      const name = typeof label === 'string' ? null : help
      return button(`tool-${tool}`, label, choose, {
        'aria-pressed': String(tool === this.tool),
        title: help,
        'aria-label': name,
      })
    })
    this.board.element.classList.toggle('drawing', this.tool === 'region')
    return [
      h('span', {class: 'switch'}, buttons),
      h('small', {}, tools.find(([tool]) => tool === this.tool)?.[2]),
    ]
  }
}
