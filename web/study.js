// A position under study. Each change asks the server for the position, and then for its analysis.

import {post, stream} from './api.js'
import {Curves} from './curves.js'
import {attempt, button, complaint, h, refill} from './dom.js'
import * as findings from './findings.js'
import {draft, keep, recall} from './memory.js'
import {examples, practiseFrom, query as fresh, shelf} from './shelf.js'
import {Tools} from './tools.js'
import {amount, t} from './words.js'

/** @import {Analysis, Position, Query, Step, View} from './types.js' */

/** Stepping quickly through a game starts no analysis. */
const PAUSE_MS = 150
/** A record with fewer moves gets no curves. */
const FEWEST_MOVES = 10

class Study {
  /** @type {Analysis | null} */
  analysis = null
  /** @type {Step[]} */
  line = []
  /** @type {Curves | null} */
  curves = null
  #lineKey = ''
  /** @type {string[]} The points of the selected region, which outlast its letter. */
  #chosen = []
  /** @type {AbortController | null} */
  #work = null
  #note = ''
  #changes = 0
  /** Where the record will stand once the changes under way are answered. */
  #aim = 0
  #coupon = h('input', {
    type: 'range',
    min: 0,
    step: 0.5,
    'data-key': 'top-coupon',
    id: 'top-coupon',
  })
  #move = h('input', {type: 'range', min: 0, 'data-key': 'move', 'aria-label': t('Move')})
  #parts = {
    about: h('div', {class: 'about'}),
    tools: h('div', {class: 'toolbox'}),
    turn: h('div', {class: 'row'}),
    result: h('section', {class: 'panel result', 'aria-live': 'polite'}),
    coupon: h('output'),
    table: h('div', {class: 'scroll'}),
    detail: h('section', {class: 'panel detail'}),
    step: h('output'),
    comment: h('p', {class: 'comment'}),
  }

  /**
   * @param {Query} query
   * @param {Position} position
   * @param {boolean} isOwn Whether the browser keeps the changes.
   * @param {AbortSignal} signal
   */
  constructor(query, position, isOwn, signal) {
    this.query = query
    this.position = position
    this.isOwn = isOwn
    this.signal = signal
    /** @type {Tools} */
    this.tools = new Tools(
      this,
      position.chains.length === 0 && position.moves === 0 ? 'black' : 'select',
    )
  }

  /** @param {HTMLElement} main */
  open(main) {
    const parts = this.#parts
    const {moves} = this.position
    this.signal.addEventListener('abort', () => this.#work?.abort())
    this.#coupon.addEventListener('input', () => this.#drawValues())
    this.#coupon.addEventListener('change', () => attempt(() => this.#restack()))
    this.#move.max = String(moves)
    this.#move.addEventListener('input', () => attempt(() => this.#go(this.#move.valueAsNumber)))
    addEventListener('keydown', event => this.#key(event), {signal: this.signal})
    if (moves >= FEWEST_MOVES) {
      this.curves = new Curves(
        this.query.record,
        move => this.#go(move),
        () => this.#drawStep(),
        this.signal,
      )
    }
    const step = (
      /** @type {string} */ sign,
      /** @type {string} */ name,
      /** @type {number} */ by,
    ) =>
      button(`step${by}`, sign, () => this.#go(this.#aim + by), {
        'aria-label': name,
        title: name,
        'data-repeats': true,
      })
    const stepper = [step('‹', t('Back'), -1), step('›', t('Forward'), 1), this.#move, parts.step]
    main.className = moves > 0 ? 'study game' : 'study'
    main.append(
      parts.about,
      h(
        'div',
        {class: 'stage'},
        this.tools.board.element,
        moves > 0 && h('div', {class: 'row tight stepper'}, stepper),
        this.curves?.element,
      ),
      h(
        'aside',
        {},
        parts.tools,
        parts.turn,
        parts.comment,
        parts.result,
        parts.detail,
        h(
          'section',
          {class: 'panel'},
          h(
            'div',
            {class: 'row tight slider'},
            h('label', {for: 'top-coupon'}, t('Top coupon')),
            this.#coupon,
            parts.coupon,
          ),
          parts.table,
        ),
      ),
    )
    this.#settle()
    void this.#analyse()
    void this.curves?.run()
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isPlain =
      !event.defaultPrevented && !event.altKey && !(event.target instanceof HTMLInputElement)
    const by = {ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10}[event.key]
    if (!by || !isPlain || this.position.moves === 0) return
    event.preventDefault()
    void attempt(() => this.#go(this.#aim + by))
  }

  /** @param {number} move */
  async #go(move) {
    const at = Math.max(0, Math.min(this.position.moves, move))
    if (at === this.#aim && this.query.line.length === 0) return
    this.#aim = at
    await this.change({at, line: [], marks: {within: this.query.marks.within, alive: [], dead: []}})
  }

  #restack() {
    const top = this.#coupon.valueAsNumber
    const line = this.query.line
    // The stack is laid before the variation, which has taken some coupons or passed for want of them.
    const taken = line.filter(step => step === 'coupon' || step === 'pass').length
    const respelt = line.map(step => (step === 'pass' ? 'coupon' : step))
    return this.change({
      coupons: top + taken > 0 ? `${top + taken / 2}..0.5` : 'none',
      line: respelt,
    })
  }

  /** Takes a change, unless the server refuses it. @param {Partial<Query>} change */
  async change(change) {
    const mine = ++this.#changes
    const query = {...this.query, ...change}
    const position = await post('study/position', query, this.signal)
    if (mine !== this.#changes) return
    // With the same stones, the old regions may stay until the new ones come.
    if (position.svg !== this.position.svg) this.analysis = null
    this.query = query
    this.position = position
    if (this.isOwn) keep('study', query)
    else Object.assign(draft('study', {}), query)
    this.#settle()
    void this.#analyse()
  }

  #settle() {
    const top = this.position.details.coupons?.[0] ?? 0
    this.#coupon.max = String(Math.max(Number(this.#coupon.max) || 6, top))
    this.#coupon.value = String(top)
    this.#move.value = String((this.#aim = this.position.at))
    this.#show('', [])
  }

  async #analyse() {
    this.#work?.abort()
    const work = (this.#work = new AbortController())
    this.#note = t('Analysing…')
    this.draw()
    try {
      await new Promise(resolve => setTimeout(resolve, PAUSE_MS))
      for await (const {progress, analysis} of stream('study/analysis', this.query, work.signal)) {
        if (progress) {
          this.#note = t(
            '{} positions, {} s',
            progress.positions.toLocaleString(),
            progress.seconds,
          )
          this.#drawResult()
        } else {
          this.analysis = analysis
          const hottest = Math.ceil(findings.heat(analysis)) + 1
          this.#coupon.max = String(Math.max(Number(this.#coupon.max), hottest))
          this.draw()
        }
      }
      this.#note = ''
    } catch (error) {
      if (this.#work !== work) return
      this.#note = complaint(error) || t('Cancelled.')
    }
    this.#work = null
    this.#drawResult()
  }

  /** The selected region: the one that was chosen, or else the hottest. */
  #region() {
    const regions = this.analysis?.regions ?? []
    return (
      regions.find(region => region.points.some(point => this.#chosen.includes(point))) ??
      regions.at(0)
    )
  }

  chosenPoints() {
    return this.#region()?.points ?? []
  }

  /** @param {string} point */
  choose(point) {
    const region = this.analysis?.regions.find(own => own.points.includes(point))
    if (region) this.#chosen = region.points
    this.#show('', [])
  }

  /** @param {string} key @param {Step[]} steps */
  #show(key, steps) {
    this.#lineKey = key === this.#lineKey ? '' : key
    this.line = this.#lineKey ? steps : []
    this.draw()
  }

  #lines() {
    return {key: this.#lineKey, show: this.#show.bind(this)}
  }

  draw() {
    const {position, query} = this
    const {info, details} = position
    const player = (/** @type {string} */ colour) =>
      [info[`P${colour}`], info[`${colour}R`]].filter(Boolean).join(' ')
    const names = info.PB || info.PW ? `${player('B') || '?'} – ${player('W') || '?'}` : ''
    const captures = t('Captures {} : {}', details.captures?.B ?? 0, details.captures?.W ?? 0)
    const facts = [
      info.GN && names,
      info.EV,
      info.DT,
      info.RE,
      `${t('Komi')} ${amount(position.komi)}`,
      captures,
    ]
    const untitled = position.moves > 0 ? t('A game record') : t('Your own position')
    refill(
      this.#parts.about,
      h('h2', {}, t(info.GN ?? '') || names || untitled),
      h('small', {}, facts.filter(Boolean).join(' · ')),
    )
    refill(this.#parts.tools, this.tools.controls())
    const add = (/** @type {string} */ step) => this.change({line: [...query.line, step]})
    const idle = details.coupons?.length ? 'coupon' : 'pass'
    const isMarked = Object.values(query.marks).some(points => points.length > 0)
    refill(
      this.#parts.turn,
      button(
        'turn',
        findings.mover(position.to_move),
        () => add(`turn ${position.to_move === 'B' ? 'W' : 'B'}`),
        {title: t('Give the move to the other colour')},
      ),
      this.tools.tool === 'play' &&
        button('idle', idle === 'pass' ? t('Pass') : t('Take the coupon'), () => add(idle)),
      query.line.length > 0 &&
        button('undo', t('Undo'), () => this.change({line: query.line.slice(0, -1)}), {
          'data-repeats': true,
        }),
      query.line.length > 1 && button('reset', t('Undo all'), () => this.change({line: []})),
      isMarked && button('unmark', t('Clear marks'), () => this.change({marks: fresh('').marks})),
      findings.heat(this.analysis) > 0 &&
        button('practise', t('Practise from here'), () => practiseFrom(query)),
    )
    this.tools.board.show(this.analysis?.svg ?? position.svg)
    this.#drawStep()
    this.#drawResult()
    this.#drawValues()
  }

  #drawStep() {
    const {at, moves, comment} = this.position
    const verdict = this.query.line.length === 0 ? this.curves?.review?.moves[at - 1] : undefined
    const loss =
      verdict?.better &&
      verdict.lost >= 1 &&
      t('This move lost about {}; {} was better.', verdict.lost.toFixed(1), t(verdict.better))
    this.#parts.step.textContent = `${at} / ${moves}`
    refill(this.#parts.comment, [loss, comment].filter(Boolean).join('\n') || null)
    this.curves?.point(at)
  }

  #drawResult() {
    const work = this.#work
    this.#parts.result.classList.toggle('progress', work !== null)
    refill(
      this.#parts.result,
      this.analysis && findings.result(this.analysis, this.#lines()),
      this.#note &&
        h(
          'p',
          {class: 'row tight note', 'aria-live': 'off'},
          h('span', {class: 'grow'}, this.#note),
          work
            ? button('analysis', t('Cancel'), () => work.abort())
            : button('analysis', t('Analyse'), () => void attempt(() => this.#analyse())),
        ),
    )
  }

  /** All that the top coupon changes at once. */
  #drawValues() {
    const [coupon, chosen, regions] = [
      this.#coupon.valueAsNumber,
      this.#region(),
      this.analysis?.regions ?? [],
    ]
    const board = this.tools.board.element
    board.classList.toggle('lined', this.line.length > 0)
    for (const region of regions) {
      for (const part of board.querySelectorAll(`[data-region="${region.letter}"]`)) {
        part.classList.toggle('cold', !findings.isWorthPlaying(region, coupon))
        part.classList.toggle('chosen', region === chosen)
      }
    }
    this.#parts.coupon.textContent = coupon > 0 ? amount(coupon) : t('none')
    refill(
      this.#parts.table,
      findings.table(regions, chosen, coupon, region => this.choose(region.points[0])),
    )
    refill(this.#parts.detail, chosen && findings.detail(chosen, coupon, this.#lines()))
  }
}

/** @type {View} */
export async function study(main, signal, name) {
  const example = name && name !== 'own' && (await examples()).find(own => own.name === name)
  const own = name === 'own' ? recall('study', /** @type {Query | null} */ (null)) : null
  const query = example ? draft('study', fresh(example.record, example.at)) : own
  if (!query) return shelf(main, signal, '')
  return new Study(query, await post('study/position', query, signal), !example, signal).open(main)
}
