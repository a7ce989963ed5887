// What a click or a drag does on a board under study, and what is drawn over it.

import {post} from './api.js'
import {Board} from './board.js'
import {button, h, s} from './dom.js'
import {colourChip} from './values.js'
import {t} from './words.js'

/** @import {Notebook} from './notebook.js' */
/** @import {Study} from './study.js' */
/** @import {Step} from './types.js' */

/** SGF's marks, each drawn round the origin. */
const SHAPES = {
  TR: 'M0 -9L8.5 6H-8.5z',
  SQ: 'M-7 -7H7V7H-7z',
  CR: 'M-8 0a8 8 0 1 0 16 0a8 8 0 1 0 -16 0',
  MA: 'M-7 -7L7 7M-7 7L7 -7',
}

/** Each tool's face, and what it does. @returns {Record<string, [import('./dom.js').Child, string]>} */
function faces() {
  return {
    play: [t('Try'), t('Click to play a variation, or on a stone to learn whether it lives.')],
    black: [colourChip('B'), t('Click to add black stones, or to remove a stone.')],
    white: [colourChip('W'), t('Click to add white stones, or to remove a stone.')],
    TR: ['△', t('Click to add a triangle, or to remove a mark.')],
    LB: ['A', t('Click to add a letter, or to remove a mark.')],
    select: [t('Select'), t('Click a region to select it, or drag to study one part alone.')],
    region: [t('Region'), t('Drag to add points to the region, or inside it to remove them.')],
    life: [t('Dead or alive'), t('Click a chain to call it dead, then alive, then neither.')],
  }
}

export class Tools {
  tool = 'play'
  /** @type {string[]} The points that have been clicked, until the board shows what came of it. */
  pending = []

  /** @param {Study} study */
  constructor(study) {
    this.study = study
    /** @type {Board} */
    this.board = new Board(this)
    // The arrow keys should go on stepping through the game.
    this.board.element.addEventListener('pointerup', event => {
      if (event.pointerType === 'mouse') this.board.element.blur()
    })
  }

  /** @param {string} point */
  pick(point) {
    const {study, tool} = this
    if (tool === 'select') return study.regions.choose(point)
    if (tool === 'region') return this.drag(point, point)
    this.pending.push(point)
    this.board.paint()
    study.act(notebook => this.#apply(notebook, tool, point))
  }

  /** @param {Notebook} notebook @param {string} tool @param {string} point */
  async #apply(notebook, tool, point) {
    if (tool === 'TR' || tool === 'LB') return notebook.mark(point, tool)
    const {chains, legal, to_move: colour} = await this.study.locate()
    const chain = chains.find(own => own.includes(point))
    if (tool === 'life') {
      const marks = notebook.node.corrections()
      const without = (/** @type {string[]} */ points) =>
        points.filter(own => !chain?.includes(own))
      const [alive, dead] = [without(marks.alive), without(marks.dead)]
      if (marks.dead.includes(point)) alive.push(...(chain ?? []))
      else if (!marks.alive.includes(point)) dead.push(...(chain ?? []))
      notebook.correct({alive, dead})
    } else if (tool !== 'play') {
      notebook.put(point, chain ? 'empty' : tool)
    } else if (chain) {
      this.study.life.ask(point)
    } else if (legal.includes(point)) {
      notebook.play([{colour, action: point}])
    } else {
      // The referee says what is wrong with it.
      const query = this.study.query()
      await post('study/position', {...query, line: [...query.line, point]})
    }
  }

  /** @param {string} from @param {string} to */
  drag(from, to) {
    const {study, tool} = this
    const points = this.board.between(from, to)
    if (tool === 'region') study.act(() => study.regions.redraw(points))
    if (tool === 'select') study.act(notebook => notebook.correct({within: points}))
  }

  /** @param {boolean} isSmall */
  aims(isSmall) {
    return isSmall && this.tool === 'play'
  }

  /** The marks of the record, and where its variations go. */
  #recorded() {
    const {board} = this
    const {node, grid} = this.study.notebook
    const ink = (/** @type {string} */ point) => `on-${board.stoneAt(point) ?? 'wood'}`
    const shapes = Object.entries(SHAPES).flatMap(([name, d]) =>
      node.points(name, grid).map(point => {
        const {x, y} = board.at(point)
        return s('path', {
          d,
          transform: `translate(${x} ${y})`,
          class: `mark ${ink(point)}`,
          'data-at': point,
        })
      }),
    )
    const labels = node
      .values('LB')
      .flatMap(label =>
        grid
          .vertices(label.slice(0, 2))
          .map(point => board.text(point, label.slice(3, 7), `label ${ink(point)}`)),
      )
    const ways = node.children.length > 1 ? node.children.flatMap(child => child.steps(grid)) : []
    const stones = ways.filter(step => step.action !== 'pass')
    return [
      ...stones.map(step => board.circle(step.action, 15.5, `way ${step.colour}`)),
      ...shapes,
      ...labels,
    ]
  }

  /** @param {Step[]} steps */
  #numbered(steps) {
    return steps.flatMap(({colour, action}, index) =>
      /\d/.test(action) && steps.findIndex(step => step.action === action) === index
        ? [
            this.board.stone(action, colour, 'shown'),
            this.board.text(action, index + 1, `number ${colour}`),
          ]
        : [],
    )
  }

  /** @param {string | null} cursor @param {string | null} pressed */
  marks(cursor, pressed) {
    const {board, tool, study} = this
    const waiting = this.pending.map(point => board.circle(point, 10, 'pending'))
    if (!study.isShown()) return waiting
    const {position, panel, shown, life} = study
    const line = shown.key ? shown.steps : (!life.group && panel.preview(cursor)) || []
    const isDrag = ['region', 'select'].includes(tool) && cursor && pressed && cursor !== pressed
    const colour = {play: position.to_move, black: 'B', white: 'W'}[tool]
    const isFree =
      cursor && (tool === 'play' ? position.legal.includes(cursor) : !board.stoneAt(cursor))
    board.element.classList.toggle('lined', line.length > 0)
    board.element.classList.toggle('drawing', tool === 'region')
    return [
      ...(life.group ? life.marks(board) : panel.marks(board, line.length > 0)),
      ...(line.length > 0 ? this.#numbered(line) : this.#recorded()),
      ...(isDrag ? board.between(pressed, cursor) : []).map(point => board.square(point, 'within')),
      ...(colour && isFree && line[0]?.action !== cursor
        ? [board.stone(cursor, colour, 'ghost')]
        : []),
      ...waiting,
    ]
  }

  /** @param {string[]} tools */
  choices(tools) {
    const choice = (/** @type {string} */ tool) => {
      const [face, help] = faces()[tool]
      const choose = () => {
        this.tool = tool
        this.study.draw()
      }
      return button(`tool-${tool}`, face, choose, {
        'aria-pressed': String(tool === this.tool),
        title: help,
        'aria-label': typeof face === 'string' && face.length > 1 ? null : help,
      })
    }
    return h('span', {class: 'switch'}, tools.map(choice))
  }

  /** What the present tool does, if it is one of these. @param {string[]} tools */
  help(tools) {
    return tools.includes(this.tool) && h('small', {}, faces()[this.tool][1])
  }
}
