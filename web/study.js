// The board for study. Whatever the user does waits its turn and is then done to the tree, so that
// no click is lost or lands on the wrong position; the board follows as fast as the server draws it.

import {post, send} from './api.js'
import {attempt, button, complaint, download, h, refill} from './dom.js'
import {mover} from './findings.js'
import {graph} from './graph.js'
import {Life} from './life.js'
import {Live} from './live.js'
import {draft, rememberStudy} from './memory.js'
import {Mistakes} from './mistakes.js'
import {Regions} from './regions.js'
import {openNotebook, practiseFrom, sources} from './sources.js'
import {Tools} from './tools.js'
import {queryOf} from './tree.js'
import {amount, t} from './words.js'

/** @import {Notebook} from './notebook.js' */
/** @import {Position, Step, View} from './types.js' */

const MOST_POSITIONS = 100
const EDITING = ['black', 'white', 'TR', 'LB']

export class Study {
  /** The line that has been asked for on the board, under the key of its button. */
  shown = {key: '', steps: /** @type {Step[]} */ ([])}
  /** @type {Map<string, Promise<Position>>} */
  #positions = new Map()
  /** What `position` answers, and what the panel has been asked. */
  #located = ''
  #asked = ''
  #fault = ''
  #isLocating = false
  #commands = Promise.resolve()
  #waiting = 0
  #name = h('input', {
    class: 'name',
    maxlength: 100,
    'data-key': 'name',
    'aria-label': t('The name of the study'),
  })
  #move = h('input', {type: 'range', min: 0, 'data-key': 'move', 'aria-label': t('Move')})
  #comment = h('textarea', {
    class: 'comment',
    rows: 2,
    'data-key': 'comment',
    placeholder: t('A comment on this position'),
    'aria-label': t('A comment on this position'),
  })
  #parts = {
    facts: h('small'),
    files: h('div', {class: 'row files'}),
    tools: h('div', {class: 'toolbox'}),
    tabs: h('div', {class: 'switch tabs'}),
    life: h('div', {class: 'part'}),
    panel: h('section', {class: 'panel findings'}),
    graph: h('div', {class: 'graph'}),
    branch: h('div', {class: 'row'}),
    remark: h('p', {class: 'remark'}),
    step: h('output'),
  }

  /** @param {Notebook} notebook @param {Position} position Of its present node. @param {AbortSignal} signal */
  constructor(notebook, position, signal) {
    this.notebook = notebook
    this.position = position
    this.signal = signal
    /** @type {Tools} */
    this.tools = new Tools(this)
    /** @type {Live} */
    this.live = new Live(this)
    /** @type {Mistakes} */
    this.mistakes = new Mistakes(this)
    /** @type {Regions} */
    this.regions = new Regions(this)
    /** @type {Life} */
    this.life = new Life(this)
    /** @type {Live | Mistakes | Regions} */
    this.panel = this.live
  }

  /** @param {HTMLElement} main @param {boolean} isEndgame Whether it opens with the regions. */
  open(main, isEndgame) {
    const {notebook, signal} = this
    const parts = this.#parts
    this.#listen()
    const step = (
      /** @type {string} */ sign,
      /** @type {string} */ name,
      /** @type {number} */ by,
    ) =>
      button(`step${by}`, sign, () => this.#step(by), {
        'aria-label': name,
        title: name,
        'data-repeats': true,
      })
    const stepper = [step('‹', t('Back'), -1), step('›', t('Forward'), 1), this.#move, parts.step]
    main.className = 'study'
    main.append(
      h(
        'div',
        {class: 'stage'},
        this.tools.board.element,
        h('div', {class: 'row tight stepper'}, stepper),
      ),
      h(
        'aside',
        {},
        h('div', {class: 'about'}, this.#name, parts.facts, parts.files),
        parts.tools,
        h('div', {class: 'part notes'}, parts.graph, parts.branch, parts.remark, this.#comment),
        parts.life,
        parts.tabs,
        parts.panel,
      ),
    )
    notebook.saver.changed = () => !signal.aborted && this.#drawSaving()
    if (notebook.root.children.length === 0 && this.position.chains.length === 0)
      this.tools.tool = 'black'
    this.tools.board.show(this.position.svg)
    this.#located = this.#key()
    this.#turnTo(isEndgame ? this.regions : this.live)
  }

  #listen() {
    const {notebook, signal} = this
    const {saver} = notebook
    this.#move.addEventListener('input', () => {
      const place = this.#move.valueAsNumber
      this.act(() => notebook.go(notebook.node.line()[place]))
    })
    this.#comment.addEventListener('input', () => {
      notebook.comment(notebook.node, this.#comment.value)
      this.draw()
    })
    this.#name.addEventListener('change', async () => {
      await attempt(() => saver.rename(this.#name.value))
      this.#name.value = saver.heading.name
    })
    addEventListener('keydown', event => this.#press(event), {signal})
    const isAtRisk = () => this.#waiting > 0 || (!saver.isSaved && !saver.heading.token)
    addEventListener('beforeunload', event => isAtRisk() && event.preventDefault(), {signal})
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping =
      event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement
    if (event.defaultPrevented || event.altKey || isTyping) return
    const key = event.key.toLowerCase()
    const by = {
      arrowleft: -1,
      arrowright: 1,
      pageup: -10,
      pagedown: 10,
      home: -Infinity,
      end: Infinity,
    }[key]
    const aside = {arrowup: -1, arrowdown: 1}[key]
    if (event.ctrlKey || event.metaKey) {
      if (key !== 'z' && key !== 'y') return
      this.act(notebook => (key === 'y' || event.shiftKey ? notebook.redo() : notebook.undo()))
    } else if (by) {
      this.#step(by)
    } else if (aside && this.notebook.node.parent?.children[1]) {
      this.act(notebook => {
        const siblings = notebook.node.parent?.children ?? []
        notebook.go(siblings[siblings.indexOf(notebook.node) + aside])
      })
    } else {
      return
    }
    event.preventDefault()
  }

  /** @param {number} by */
  #step(by) {
    this.act(notebook => {
      const line = notebook.node.line()
      notebook.go(line[Math.max(0, Math.min(line.length - 1, line.indexOf(notebook.node) + by))])
    })
  }

  /** Does something to the tree, once all that was asked for earlier is done. @param {(notebook: Notebook) => unknown} command */
  act(command) {
    this.#waiting++
    this.#commands = this.#commands.then(async () => {
      await attempt(() => command(this.notebook))
      this.#waiting--
      void this.#follow()
    })
  }

  /** Adds a line to the tree, and goes to its first move. @param {Step[]} steps */
  keepLine(steps) {
    this.act(notebook => {
      const depth = notebook.node.path().length
      notebook.play(steps)
      notebook.go(notebook.node.path()[depth])
    })
  }

  #key() {
    return JSON.stringify(queryOf(this.notebook.node, this.notebook.grid))
  }

  /** The present node's position with its corrections, as the server takes it. */
  query() {
    const {node, grid} = this.notebook
    const {within, alive, dead, regions} = node.corrections()
    return {...queryOf(node, grid), marks: {within, alive, dead, regions}}
  }

  /** The present node's position, which the board may not show yet. @returns {Promise<Position>} */
  locate() {
    const key = this.#key()
    const position = this.#positions.get(key) ?? post('study/position', JSON.parse(key))
    if (this.#positions.size >= MOST_POSITIONS) this.#positions.clear()
    this.#positions.set(key, position)
    position.catch(() => this.#positions.delete(key))
    return position
  }

  /** Whether the board shows the present node. */
  isShown() {
    return this.#located === this.#key() && !this.#fault
  }

  /** Brings the board, and then the panel, to the present node. */
  async #follow() {
    if (this.signal.aborted) return
    this.mistakes.follow()
    const {token} = this.notebook.saver.heading
    if (token) rememberStudy(token, this.notebook.place)
    if (this.#located !== this.#key()) {
      this.#leave()
      this.draw()
    }
    if (this.#isLocating) return
    this.#isLocating = true
    for (let key = this.#key(); key !== this.#located; key = this.#key()) {
      try {
        this.position = await this.locate()
        this.#fault = ''
        this.tools.board.show(this.position.svg)
      } catch (error) {
        this.#fault = complaint(error)
      }
      this.#located = key
    }
    this.#isLocating = false
    if (this.#waiting === 0) this.tools.pending = []
    const asked = JSON.stringify(this.query())
    if (asked !== this.#asked && !this.#fault) this.panel.start()
    this.#asked = asked
    this.draw()
    if (this.#fault) this.#located = ''
  }

  /** Drops all that was said of the position. */
  #leave() {
    this.panel.stop()
    this.life.stop()
    this.shown = {key: '', steps: []}
    this.#asked = ''
  }

  /** @param {Live | Mistakes | Regions} panel */
  #turnTo(panel) {
    this.#leave()
    this.panel = panel
    if (!EDITING.includes(this.tools.tool))
      this.tools.tool = panel === this.regions ? 'select' : 'play'
    this.#parts.panel.replaceChildren(panel.element)
    void this.#follow()
  }

  /** Shows a line on the board, or hides it if it is shown. @param {string} key @param {Step[]} steps */
  show(key, steps) {
    this.shown = key === this.shown.key ? {key: '', steps: []} : {key, steps}
    this.draw()
  }

  draw() {
    this.#drawSaving()
    this.#drawTools()
    this.drawReview()
    if (this.panel !== this.mistakes) this.drawPanel()
  }

  drawPanel() {
    const {panel, regions} = this
    const isLive = this.isShown()
    if (isLive)
      this.tools.board.show((panel === regions && regions.analysis?.svg) || this.position.svg)
    else this.tools.board.paint()
    this.#parts.panel.classList.toggle('progress', panel.job.isRunning)
    this.#parts.panel.inert = !isLive && panel !== this.mistakes
    refill(this.#parts.life, this.life.panel())
    panel.draw()
  }

  /** All that a review changes as it grows. */
  drawReview() {
    const {notebook, mistakes} = this
    const {root, node} = notebook
    const [parts, blamed] = [this.#parts, mistakes.nodes()]
    const tab = (
      /** @type {string} */ key,
      /** @type {string} */ name,
      /** @type {Study['panel']} */ panel,
    ) =>
      button(`tab-${key}`, name, () => this.#turnTo(panel), {
        'aria-pressed': String(panel === this.panel),
      })
    const count = mistakes.job.isRunning ? ' …' : mistakes.isWhole ? ` (${blamed.size})` : ''
    refill(
      parts.tabs,
      tab('moves', t('Best moves'), this.live),
      tab('mistakes', t('Mistakes') + count, mistakes),
      tab('endgame', t('Endgame'), this.regions),
    )
    refill(
      parts.graph,
      root.children.length > 0 &&
        graph(root, node, blamed, own => this.act(() => notebook.go(own))),
    )
    parts.remark.textContent = this.#fault || mistakes.remark()
    if (this.panel === mistakes) this.drawPanel()
  }

  #drawTools() {
    const {notebook, position, tools, shown} = this
    const {node} = notebook
    const [parts, line] = [this.#parts, node.line()]
    const edit = (
      /** @type {string} */ key,
      /** @type {import('./dom.js').Child} */ label,
      /** @type {Parameters<Study['act']>[0]} */ command,
      attributes = {},
    ) => button(key, label, () => this.act(command), attributes)
    const history = (
      /** @type {'undo' | 'redo'} */ key,
      /** @type {string} */ sign,
      /** @type {string} */ name,
      /** @type {unknown[]} */ steps,
    ) =>
      edit(key, sign, () => notebook[key](), {
        'data-repeats': true,
        'aria-label': name,
        title: name,
        disabled: steps.length + this.#waiting === 0,
      })
    const turn = async () => notebook.giveTurn((await this.locate()).to_move === 'B' ? 'W' : 'B')
    const pass = async () =>
      notebook.play([{colour: (await this.locate()).to_move, action: 'pass'}])
    refill(
      parts.tools,
      h(
        'div',
        {class: 'row'},
        tools.choices(['play', ...EDITING]),
        h(
          'span',
          {class: 'switch'},
          history('undo', '↶', t('Undo'), notebook.past),
          history('redo', '↷', t('Redo'), notebook.future),
        ),
      ),
      tools.help(EDITING),
    )
    refill(
      parts.branch,
      edit('turn', mover(position.to_move), turn, {title: t('Give the move to the other colour')}),
      edit('idle', position.details.coupons?.length ? t('Take the coupon') : t('Pass'), pass),
      shown.steps.length > 0 &&
        shown.steps[0].colour === position.to_move &&
        button('keep-line', t('Keep the line'), () => this.keepLine(shown.steps)),
      !notebook.root.line(true).includes(node) &&
        edit('promote', t('Make main line'), () => notebook.promote()),
      node.parent &&
        edit('cut', t('Delete'), () => notebook.cut(), {
          title: t('Delete this move and all that follows it'),
        }),
    )
    this.#move.max = String(line.length - 1)
    this.#move.value = String(line.indexOf(node))
    parts.step.textContent = `${node.number()} / ${line[line.length - 1].number()}`
    const comment = node.values('C').join('\n')
    if (this.#comment.value !== comment) this.#comment.value = comment
  }

  #drawSaving() {
    const {saver, root} = this.notebook
    const {token, name} = saver.heading
    const {info, details, komi} = this.position
    if (token) history.replaceState(null, '', `#/study/${token}`)
    if (document.activeElement !== this.#name) this.#name.value = name
    document.title = `${name} · Yose`
    const player = (/** @type {string} */ colour) =>
      [info[`P${colour}`], info[`${colour}R`]].filter(Boolean).join(' ') || '?'
    const facts = [
      (info.PB || info.PW) && `${player('B')} – ${player('W')}`,
      info.EV,
      info.DT,
      info.RE,
      `${t('Komi')} ${amount(komi)}`,
      t('Captures {} : {}', details.captures?.B ?? 0, details.captures?.W ?? 0),
    ]
    this.#parts.facts.textContent = facts.filter(Boolean).join(' · ')
    const state = saver.fault
      ? t('Not saved: {}', saver.fault)
      : !saver.isSaved
        ? t('Saving…')
        : token
          ? t('Saved')
          : ''
    refill(
      this.#parts.files,
      button('save', t('Save SGF'), () => this.#export('sgf')),
      root.line(true).some(node => node.moves().length > 0) &&
        button('report', t('Report'), () => this.#export('report'), {
          title: t('Save the review as a page'),
        }),
      button('practise', t('Practise from here'), () => practiseFrom(this.query())),
      h('small', {class: `grow saving ${saver.fault ? 'fault' : ''}`}, state),
    )
  }

  /** The record takes in the review once that is whole. @param {'sgf' | 'report'} kind */
  async #export(kind) {
    await this.#commands
    const {record, heading} = this.notebook.saver
    const {name} = heading
    if (kind === 'sgf' && !this.mistakes.isWhole) return download(new Blob([record]), `${name}.sgf`)
    if (!this.mistakes.isWhole) {
      this.#turnTo(this.mistakes)
      await this.mistakes.finish()
      if (!this.mistakes.isWhole) return
    }
    const response = await send('POST', `study/${kind}`, {record, name}, this.signal)
    download(await response.blob(), kind === 'sgf' ? `${name}.sgf` : `${name}.html`)
  }
}

/** @type {View} */
export async function study(main, signal, name) {
  /** @type {{opened?: Awaited<ReturnType<typeof openNotebook>>}} */
  const kept = draft('study', {})
  const opened = name && (kept.opened ??= await openNotebook(name))
  if (!opened) return sources(main, signal, '')
  const {notebook, isEndgame} = opened
  // A variation of the file may hold an impossible move.
  const locate = () => post('study/position', queryOf(notebook.node, notebook.grid), signal)
  const position = await locate().catch(() => {
    notebook.go(notebook.root)
    return locate()
  })
  signal.throwIfAborted()
  return new Study(notebook, position, signal).open(main, isEndgame)
}
