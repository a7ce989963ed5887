// The endgame values of the position under study, and the user's corrections of them.

import {button, h, refill} from './dom.js'
import * as findings from './findings.js'
import {Job} from './job.js'
import {amount, t} from './words.js'

/** @import {Board} from './board.js' */
/** @import {Study} from './study.js' */
/** @import {Analysis} from './types.js' */

export class Regions {
  /** @type {Analysis | null} */
  analysis = null
  /** The picture of the position that it is of. */
  #analysed = ''
  #detailed = ''
  /** @type {string[]} The points of the selected region, which outlast its letter. */
  chosen = []
  #coupon = h('input', {
    type: 'range',
    min: 0,
    max: 6,
    step: 0.5,
    'data-key': 'top-coupon',
    id: 'top-coupon',
  })
  #parts = {
    result: h('div', {class: 'part result', 'aria-live': 'polite'}),
    tools: h('div', {class: 'toolbox'}),
    detail: h('div', {class: 'part detail'}),
    coupon: h('output'),
    table: h('div', {class: 'scroll'}),
  }

  /** @param {Study} study */
  constructor(study) {
    this.study = study
    this.job = new Job(
      'study/analysis',
      line => this.#take(line),
      () => study.drawPanel(),
      study.signal,
    )
    const {result, tools, detail, coupon, table} = this.#parts
    const label = h('label', {for: 'top-coupon'}, t('Top coupon'))
    const slider = h('div', {class: 'row tight slider'}, label, this.#coupon, coupon)
    this.element = h('div', {class: 'part'}, result, tools, detail, slider, table)
    this.#coupon.addEventListener('input', () => this.draw())
    this.#coupon.addEventListener('change', () => {
      const top = this.#coupon.valueAsNumber
      study.act(notebook => notebook.correct({coupons: top > 0 ? `${top}..0.5` : 'none'}))
    })
  }

  /** @param {{progress?: {positions: number, seconds: number}, analysis: Analysis}} line */
  #take({progress, analysis}) {
    if (progress) {
      this.job.note = t('{} positions, {} s', progress.positions.toLocaleString(), progress.seconds)
      return
    }
    this.analysis = analysis
    this.#reach(Math.ceil(findings.heat(analysis)) + 1)
  }

  /** @param {number} top */
  #reach(top) {
    this.#coupon.max = String(Math.max(Number(this.#coupon.max), top))
  }

  start() {
    const {svg, details} = this.study.position
    // With the same stones, the old regions may stay until the new ones come.
    if (svg !== this.#analysed) this.analysis = null
    this.#analysed = svg
    this.#reach(details.coupons?.[0] ?? 0)
    this.#coupon.value = String(details.coupons?.[0] ?? 0)
    void this.job.run(this.study.query())
  }

  stop() {
    this.job.stop()
  }

  /** The selected region: the one that was chosen, or else the hottest. */
  #region() {
    const regions = this.analysis?.regions ?? []
    return (
      regions.find(own => own.points.some(point => this.chosen.includes(point))) ?? regions.at(0)
    )
  }

  /** The points of the selected region, as the user has drawn it if they have. */
  chosenPoints() {
    const found = this.#region()?.points ?? []
    const {regions} = this.study.notebook.node.corrections()
    const drawn = (/** @type {string[]} */ points) =>
      regions.find(own => own.some(point => points.includes(point)))
    return drawn(this.chosen) ?? drawn(found) ?? found
  }

  /** @param {string} point */
  choose(point) {
    const region = this.analysis?.regions.find(own => own.points.includes(point))
    if (region) this.chosen = region.points
    this.study.show('', [])
  }

  /** Adds points to the selected region, or if all lie in it takes them out. @param {string[]} points */
  redraw(points) {
    const before = this.chosenPoints()
    const rest = before.filter(point => !points.includes(point))
    const after = points.every(point => before.includes(point)) ? rest : [...rest, ...points]
    const isFree = (/** @type {string} */ point) =>
      !before.includes(point) && !after.includes(point)
    const others = this.study.notebook.node.corrections().regions.map(own => own.filter(isFree))
    this.chosen = after
    this.study.notebook.correct({regions: [...others, after]})
  }

  draw() {
    const {analysis, study} = this
    const [parts, coupon, chosen] = [this.#parts, this.#coupon.valueAsNumber, this.#region()]
    const lines = {key: study.shown.key, show: study.show.bind(study)}
    const board = study.tools.board.element
    for (const region of analysis?.regions ?? []) {
      for (const part of board.querySelectorAll(`[data-region="${region.letter}"]`)) {
        part.classList.toggle('cold', !findings.isWorthPlaying(region, coupon))
        part.classList.toggle('chosen', region === chosen)
      }
    }
    const {within, alive, dead, regions} = study.notebook.node.corrections()
    const clear = () =>
      study.act(notebook => notebook.correct({within: [], alive: [], dead: [], regions: []}))
    refill(
      parts.result,
      analysis && findings.result(analysis, lines, regions.length > 0),
      this.job.status('analysis', () => this.start()),
    )
    refill(
      parts.tools,
      h(
        'div',
        {class: 'row'},
        study.tools.choices(['select', 'region', 'life']),
        [within, alive, dead, regions].flat().length > 0 &&
          button('unmark', t('Clear corrections'), clear),
      ),
      study.tools.help(['select', 'region', 'life']),
    )
    parts.coupon.textContent = coupon > 0 ? amount(coupon) : t('none')
    refill(
      parts.table,
      findings.table(analysis?.regions ?? [], chosen, coupon, region =>
        this.choose(region.points[0]),
      ),
    )
    // News of the progress leaves an explanation open.
    const detailed = JSON.stringify([chosen, coupon, lines.key])
    if (detailed !== this.#detailed)
      refill(parts.detail, chosen && findings.detail(chosen, coupon, lines))
    this.#detailed = detailed
  }

  preview() {
    return undefined
  }

  /** @param {Board} board */
  marks(board) {
    const {alive, dead} = this.study.notebook.node.corrections()
    const drawn = this.study.tools.tool === 'region' ? this.chosenPoints() : []
    return [
      ...drawn.map(point => board.square(point, 'within')),
      ...alive.filter(point => board.stoneAt(point)).map(point => board.circle(point, 6, 'alive')),
      ...dead.filter(point => board.stoneAt(point)).map(point => board.circle(point, 6, 'dead')),
    ]
  }
}
