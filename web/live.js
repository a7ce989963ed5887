// What a search makes of the position under study: the best moves, their lines, and who owns what.

import {button, h, refill, s} from './dom.js'
import {Job} from './job.js'
import {keep, recall} from './memory.js'
import {gradeTag, lead, sequence} from './values.js'
import {t} from './words.js'

/** @import {Board} from './board.js' */
/** @import {Study} from './study.js' */
/** @import {Choice, Search} from './types.js' */

/** @param {Choice} choice */
const lossText = ({loss}) => (loss < 0.05 ? '0' : `−${loss.toFixed(1)}`)
/** @param {Choice} choice @param {number} place */
const shade = ({loss}, place) =>
  place === 0 ? 'best' : loss < 1 ? 'good' : loss < 3 ? 'slack' : 'bad'

export class Live {
  /** @type {Search | null} */
  search = null
  element = h('div', {class: 'part live'})
  #head = h('div', {class: 'part'})
  #rows = h('tbody')
  #foot = h('div', {class: 'part'})

  /** @param {Study} study */
  constructor(study) {
    this.study = study
    const take = (/** @type {{search: Search}} */ line) => (this.search = line.search)
    this.job = new Job('study/search', take, () => study.drawPanel(), study.signal)
    const headings = [t('Choice'), t('Loss'), t('Visits'), t('Line')]
    const head = h(
      'thead',
      {},
      h(
        'tr',
        {},
        headings.map(name => h('th', {}, name)),
      ),
    )
    this.element.append(
      this.#head,
      h('table', {class: 'listing choices'}, head, this.#rows),
      this.#foot,
    )
  }

  start() {
    this.search = null
    void this.job.run(this.study.query())
  }

  stop() {
    this.job.stop()
    this.search = null
  }

  draw() {
    const {search, study} = this
    const shows = recall('ownership', true)
    const toggle = () => {
      keep('ownership', !shows)
      study.drawPanel()
    }
    const score = search && [
      h('b', {}, lead(String(search.lead), 'estimated')),
      gradeTag('estimated'),
    ]
    refill(this.#head, h('p', {class: 'verdict'}, score))
    const row = (/** @type {Choice} */ choice, /** @type {number} */ place) => {
      const key = `line-${choice.action}`
      return h(
        'tr',
        {class: study.shown.key === key ? 'chosen' : '', click: () => study.show(key, choice.line)},
        h(
          'td',
          {},
          h(
            'button',
            {type: 'button', 'data-key': key, class: `choice ${shade(choice, place)}`},
            t(choice.action),
          ),
        ),
        h('td', {}, lossText(choice)),
        h('td', {}, choice.visits),
        h('td', {class: 'clipped'}, sequence(choice.line.slice(1, 6))),
      )
    }
    refill(this.#rows, search?.moves.map(row))
    refill(
      this.#foot,
      this.job.status('search', () => this.start()),
      h(
        'p',
        {class: 'row tight'},
        h(
          'small',
          {class: 'grow'},
          search?.is_endgame
            ? t('The endgame has begun: its tab has the value of each move.')
            : t('Point at a move to see its line. Click a stone to learn whether it lives.'),
        ),
        button('ownership', t('Ownership'), toggle, {'aria-pressed': String(shows)}),
      ),
    )
  }

  /** The line of the move under the pointer. @param {string | null} cursor */
  preview(cursor) {
    return this.search?.moves.find(choice => choice.action === cursor)?.line
  }

  /** @param {Board} board @param {boolean} isLined Whether a line is shown, which hides the moves. */
  marks(board, isLined) {
    const {search, study} = this
    if (!search || isLined) return []
    const owned = Object.entries(recall('ownership', true) ? search.ownership : {})
    const squares = owned.flatMap(([point, hold]) => {
      const [owner, side, {x, y}] = [hold > 0 ? 'B' : 'W', 13 * Math.abs(hold), board.at(point)]
      if (Math.abs(hold) < 0.2 || board.stoneAt(point) === owner) return []
      return s('rect', {
        x: x - side / 2,
        y: y - side / 2,
        width: side,
        height: side,
        class: `owned ${owner}`,
      })
    })
    const choices = search.moves.flatMap((choice, place) =>
      study.position.legal.includes(choice.action)
        ? [
            board.circle(choice.action, 14.5, `choice ${shade(choice, place)}`),
            board.text(choice.action, lossText(choice), 'loss'),
          ]
        : [],
    )
    return [...squares, ...choices]
  }
}
