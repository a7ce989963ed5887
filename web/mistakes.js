// The review of a study's main line: its curves, and its mistakes with the better moves.

import {button, h, refill} from './dom.js'
import {Job} from './job.js'
import {practiseFrom} from './sources.js'
import {nodeAfter, record} from './tree.js'
import {chart, colourChip} from './values.js'
import {t} from './words.js'

/** @import {Board} from './board.js' */
/** @import {Study} from './study.js' */
/** @import {Review, ReviewedMove} from './types.js' */

/** A game with fewer moves is reviewed only on request. */
const FEWEST_MOVES = 10
/** The milliseconds for which the main line must have stood before its review starts again. */
const PAUSE = 1000

/** @param {ReviewedMove} move */
function kindName({kind}) {
  const names = {
    point: t('the wrong point'),
    local: t('the wrong point'),
    danger: t('a missed fight'),
    defence: t('a needless defence'),
    idle: t('too small'),
    smaller: t('too small'),
    sente: t('a missed sente'),
    order: t('the wrong order'),
  }
  return kind ? names[kind] : ''
}

/** @param {ReviewedMove} move */
function betterLine({colour, better_line: line}) {
  const other = colour === 'B' ? 'W' : 'B'
  return line.map((action, index) => ({colour: index % 2 ? other : colour, action}))
}

/** @param {ReviewedMove} move */
function sentence(move) {
  const [played, better] = [t(move.played), t(move.better ?? '')]
  const [lost, least, most] = [move.lost, ...move.lost_range].map(points => points.toFixed(1))
  return least === most
    ? t('{} loses {}; {} is better.', played, lost, better)
    : t('{} loses about {} ({} to {}); {} is better.', played, lost, least, most, better)
}

export class Mistakes {
  /** @type {Review | null} */
  review = null
  /** Whether that is all of the review of the main line as it now is. */
  isWhole = false
  #record = ''
  #running = Promise.resolve()
  /** @type {string[]} The temperature, the score and the losses. */
  #charts = []
  #chosenChart = 1
  #drawnChart = ''
  #head = h('div', {class: 'part'})
  #tabs = h('div', {class: 'row'})
  #plot = h('div', {class: 'plot'})
  #list = h('div', {class: 'scroll'})
  #foot = h('div', {class: 'part'})
  element = h(
    'div',
    {class: 'part curves'},
    this.#head,
    this.#tabs,
    this.#plot,
    this.#list,
    this.#foot,
  )

  /** @param {Study} study */
  constructor(study) {
    this.study = study
    this.job = new Job(
      'study/review',
      line => this.#take(line),
      () => study.drawReview(),
      study.signal,
    )
    this.#plot.addEventListener('click', ({target}) => {
      const move =
        target instanceof Element && target.closest('[data-move]')?.getAttribute('data-move')
      if (move) this.#go(() => Number(move))
    })
  }

  /** @param {{review: Review, charts: string[], progress?: {round: string, done: number, all: number}}} line */
  #take({review, charts, progress}) {
    // While the old moves are read again, what is known of them stays.
    if (progress?.round !== 'move' || review.moves.length >= (this.review?.moves.length ?? 0)) {
      this.review = review
      this.#charts = charts
    }
    this.isWhole = !progress
    if (!progress) return
    const {round, done, all} = progress
    const notes = {
      move: t('A first look: {} of {} moves', done, all),
      suspect: t('A closer look: {} of {} moves', done, all),
    }
    this.job.note =
      notes[/** @type {'move'} */ (round)] ?? t('Valuing the endgame: {} of {}', done, all)
  }

  #mainLine() {
    return this.study.notebook.root.line(true)
  }

  /** Starts again if the main line has changed. */
  follow() {
    const line = this.#mainLine()
    const [old, now] = [this.#record, record(line)]
    if (now === old) return
    if (!now.startsWith(old.slice(0, -1))) [this.review, this.#charts] = [null, []]
    const isWanted = !this.job.isCancelled && line[line.length - 1].number() >= FEWEST_MOVES
    this.#record = now
    this.isWhole = false
    if (isWanted) this.#run(old ? PAUSE : 0)
    else if (this.job.isRunning) this.job.stop()
  }

  #run(pause = 0) {
    this.#running = this.job.run({record: this.#record}, pause)
  }

  /** Waits for the review, which it starts if need be. */
  finish() {
    if (!this.job.isRunning) this.#run()
    return this.#running
  }

  start() {}

  stop() {}

  #all() {
    return this.review?.moves.filter(move => move.is_mistake) ?? []
  }

  nodes() {
    const [numbers, line] = [new Set(this.#all().map(move => move.number)), this.#mainLine()]
    let count = 0
    return new Set(line.filter(node => node.moves().some(() => numbers.has(++count))))
  }

  /** The number of moves of the main line that lead to the present node, or to its variation. */
  #here() {
    const [main, path] = [new Set(this.#mainLine()), this.study.notebook.node.path()]
    const last = path.findLast(node => main.has(node))
    return {number: last?.number() ?? 0, isMain: last === path.at(-1)}
  }

  /** The mistake that is about to be made here, or with 0 the one that just has been. */
  #near(offset = 1) {
    const {number, isMain} = this.#here()
    return this.#all().find(move => isMain && move.number === number + offset)
  }

  /** What to say of the move that has just been played. */
  remark() {
    const made = this.#near(0)
    return made ? sentence(made) : ''
  }

  /** @param {() => number | undefined} moves Asked when the earlier clicks have been followed. */
  #go(moves) {
    this.study.act(notebook => {
      const count = moves()
      if (count !== undefined) notebook.go(nodeAfter(this.#mainLine(), count))
    })
  }

  /** The number of moves before the next mistake, or the previous one. @param {number} way */
  #beside(way) {
    const [places, {number}] = [this.#all().map(move => move.number - 1), this.#here()]
    return way > 0 ? places.find(at => at > number) : places.findLast(at => at < number)
  }

  draw() {
    const {review, job} = this
    const [all, coming] = [this.#all(), this.#near()]
    const step = (
      /** @type {string} */ key,
      /** @type {string} */ label,
      /** @type {number} */ way,
    ) =>
      button(key, label, () => this.#go(() => this.#beside(way)), {
        'data-repeats': true,
        disabled: this.#beside(way) === undefined,
      })
    refill(
      this.#head,
      all.length > 0 &&
        h(
          'div',
          {class: 'row'},
          step('previous-mistake', t('‹ Previous'), -1),
          step('next-mistake', t('Next ›'), 1),
          coming && [
            button('again', t('Try again'), () => practiseFrom(this.study.query())),
            button('keep-better', t('Keep the line'), () =>
              this.study.keepLine(betterLine(coming)),
            ),
          ],
        ),
      coming &&
        h(
          'div',
          {class: 'lesson loss'},
          h(
            'p',
            {},
            h('strong', {}, t('Move {}', coming.number), coming.kind && ` · ${kindName(coming)}`),
          ),
          h('p', {}, sentence(coming)),
        ),
    )
    this.#drawChart()
    const row = (/** @type {ReviewedMove} */ move) =>
      h(
        'tr',
        {class: move === coming ? 'chosen' : '', click: () => this.#go(() => move.number - 1)},
        h(
          'td',
          {},
          h('button', {type: 'button', 'data-key': `mistake-${move.number}`}, move.number),
        ),
        h('td', {}, colourChip(move.colour), t(move.played)),
        h('td', {}, h('b', {}, move.lost.toFixed(1))),
        h('td', {}, t(move.better ?? '')),
        h('td', {}, kindName(move)),
      )
    const headings = [t('Move'), t('Played'), t('Loss'), t('Better'), '']
    const head = h(
      'thead',
      {},
      h(
        'tr',
        {},
        headings.map(name => h('th', {}, name)),
      ),
    )
    const {scrollTop} = this.#list
    refill(
      this.#list,
      all.length > 0 && h('table', {class: 'listing mistakes'}, head, h('tbody', {}, all.map(row))),
    )
    this.#list.scrollTop = scrollTop
    const total = (/** @type {'B' | 'W'} */ colour) =>
      h('span', {}, colourChip(colour), t('lost {}', review?.totals[colour].lost.toFixed(1) ?? 0))
    const hasMoves = this.#mainLine().some(node => node.moves().length > 0)
    refill(
      this.#foot,
      this.isWhole &&
        h(
          'p',
          {class: 'row totals'},
          total('B'),
          total('W'),
          all.length === 0 && t('No move clearly lost a point.'),
        ),
      job.status('curves', () => this.#run()),
      !job.note &&
        !this.isWhole &&
        h(
          'p',
          {},
          hasMoves
            ? button('curves', t('Review the game'), () => this.#run())
            : t('There is no move to review.'),
        ),
    )
  }

  #drawChart() {
    const names = [t('Temperature'), t('Score'), t('Points lost')]
    const svg = this.#charts[this.#chosenChart] ?? ''
    const tab = (/** @type {number} */ index) => {
      const choose = () => {
        this.#chosenChart = index
        this.#drawChart()
      }
      return button(`chart-${index}`, names[index], choose, {
        'aria-pressed': String(index === this.#chosenChart),
      })
    }
    refill(this.#tabs, svg !== '' && h('span', {class: 'switch'}, [1, 2, 0].map(tab)))
    if (svg !== this.#drawnChart) refill(this.#plot, svg && chart(svg, names[this.#chosenChart]))
    this.#drawnChart = svg
    this.#plot.querySelector('.now')?.classList.remove('now')
    this.#plot.querySelector(`[data-move="${this.#here().number}"]`)?.classList.add('now')
  }

  preview() {
    const coming = this.#near()
    return coming && betterLine(coming)
  }

  /** Rings round the move played and the better one. @param {Board} board */
  marks(board) {
    const move = this.#near() ?? this.#near(0)
    if (!move) return []
    const ring = (/** @type {string | null} */ action, /** @type {string} */ kind) =>
      action && /\d/.test(action) ? [board.circle(action, 17, kind)] : []
    const ghost =
      /\d/.test(move.played) &&
      !board.stoneAt(move.played) &&
      !move.better_line.includes(move.played)
    return [
      ...(ghost ? [board.stone(move.played, move.colour, 'ghost')] : []),
      ...ring(move.played, 'blamed'),
      ...ring(move.better, 'better'),
    ]
  }
}
