// A game in progress. The address holds the links of the people at this screen, and the page shows
// one seat's view at a time.

import {Refusal, catalogue, get, post, send} from './api.js'
import {attempt, button, complaint, download, h, refill, select, toast} from './dom.js'
import {Hand} from './hand.js'
import {coach} from './lessons.js'
import {keep, recall, rememberGame, rememberedGame} from './memory.js'
import {spoken} from './news.js'
import * as outcome from './outcome.js'
import * as panels from './panels.js'
import * as rulebook from './rulebook.js'
import {practiseFrom, study} from './sources.js'
import {dateText, gameTitle, seatName, t, told} from './words.js'

/** @import {Game, Seat, State, View} from './types.js' */

/** The games whose records have endgame values. */
const STUDIED = ['go', 'coupon', 'rengo', 'blind', 'one-colour']
/** The games whose positions other programs read. */
const WITH_FEN = ['xiangqi', 'janggi']
/** The milliseconds that it takes to notice that someone else has changed the dead stones. */
const GLANCE = 1500

class Sitting {
  #poll = new AbortController()
  /** @type {Seat | null} The seat whose view waits behind a curtain. */
  #behindCurtain = null
  #trouble = ''
  #isAdvising = false
  #received = 0
  /** @type {Set<string>} The points whose chains are being marked from this screen. */
  #marking = new Set()
  /** When someone else last changed the dead stones. */
  #remarked = -Infinity
  #listed = ''
  #invited = ''
  #parts = {
    players: h('div', {class: 'players'}),
    status: h('p', {class: 'status', 'aria-live': 'polite'}),
    turn: h('div', {class: 'turn'}),
    tools: h('div', {class: 'row tools'}),
    moves: h('ol', {class: 'moves', tabindex: 0, 'aria-label': t('Moves')}),
    curtain: h('div', {class: 'curtain'}),
    links: h('div', {class: 'invitations'}),
  }

  /**
   * @param {Map<string | null, string>} links The token of each seat that is held here.
   * @param {State} state
   * @param {AbortSignal} signal
   */
  constructor(links, state, signal) {
    this.links = links
    this.state = state
    this.signal = signal
    this.isTurned = links.size === 1 && state.seat === 'W'
    this.hand = new Hand(
      actions => this.#ask('act', {actions}),
      point => this.#mark(point),
      () => this.#draw(),
    )
  }

  /** @param {HTMLElement} main @param {Game | undefined} game @param {boolean} isPrivate */
  open(main, game, isPrivate) {
    const {players, status, turn, tools, moves, curtain} = this.#parts
    const title = gameTitle(game ?? this.state)
    document.title = `${title} · Yose`
    main.className = 'table'
    main.append(
      players,
      h('div', {class: 'stage'}, this.hand.board.element, curtain),
      h(
        'aside',
        {},
        h('section', {class: 'panel'}, status, turn),
        this.#parts.links,
        tools,
        moves,
        game && this.#rules(game),
      ),
    )
    const measure = () => main.style.setProperty('--players', `${players.offsetHeight}px`)
    const gauge = new ResizeObserver(measure)
    gauge.observe(players)
    const ticks = setInterval(() => this.#tick(), 200)
    this.signal.addEventListener('abort', () => {
      clearInterval(ticks)
      gauge.disconnect()
      this.#poll.abort()
    })
    // A browser has few connections to spare, so a hidden tab holds none.
    document.addEventListener('visibilitychange', () => this.#follow(), {signal: this.signal})
    const {state} = this
    if (isPrivate) {
      this.#behindCurtain = this.#held().find(seat => seat.due) ?? this.#held()[0]
    }
    this.#take(state)
    void this.#follow()
  }

  /** @param {Game} game */
  #rules(game) {
    const book = h('div', {class: 'rulebook'})
    const load = async () => {
      if (book.childElementCount > 0) return
      const all = await get(`${this.#path('rules')}&${rulebook.language()}`, this.signal)
      refill(book, rulebook.sections(all), rulebook.notes(game))
    }
    const summary = h('summary', {'data-key': 'rules'}, t('Rules of {}', gameTitle(game)))
    return h('details', {toggle: () => attempt(load)}, summary, book)
  }

  #held() {
    return this.state.seats.filter(seat => this.links.has(seat.name))
  }

  /** @param {string} verb @param {string | null} seat */
  #path(verb, seat = this.state.seat) {
    return `seats/${this.links.get(seat)}${verb && `/${verb}`}?turned=${Number(this.isTurned)}`
  }

  /**
   * @param {string} verb
   * @param {unknown} [body]
   * @param {string | null} [seat]
   * @param {number | null} seen The server refuses the request if the game has changed since.
   */
  async #ask(verb, body, seat, seen = this.state.version) {
    const path = this.#path(verb, seat) + (seen === null ? '' : `&seen=${seen}`)
    /** @type {State} */
    const state = await post(path, body, this.signal)
    if (state.seat === this.state.seat && state.version > this.state.version) this.#take(state)
  }

  /** @param {string} point */
  async #mark(point) {
    this.#marking.add(point)
    const body = {point, dead: !this.state.dead.includes(point)}
    await this.#ask('dead', body, undefined, null).finally(() => this.#marking.delete(point))
  }

  /** Holds "Accept" back for a moment if the dead stones change other than by a click here. @param {State} next */
  #noteMarks(next) {
    const [was, is] = [this.state.dead, next.dead]
    if (next.phase !== 'count') this.#remarked = -Infinity
    if (this.state.phase !== 'count' || !this.state.result || was.join() === is.join()) return
    if ([...this.#marking].some(point => was.includes(point) !== is.includes(point))) return
    this.#remarked = performance.now()
    setTimeout(() => this.#draw(), GLANCE + 20)
  }

  /** Waits for changes, one request at a time, and outlasts a restart of the server. */
  async #follow() {
    this.#poll.abort()
    const {signal} = (this.#poll = new AbortController())
    while (!signal.aborted && !this.signal.aborted && !document.hidden) {
      const {version} = this.state
      try {
        /** @type {State} */
        const state = await get(this.#path('') + (this.#trouble ? '' : `&after=${version}`), signal)
        const isNews =
          state.version > this.state.version || (this.#trouble && version === this.state.version)
        this.#trouble = ''
        if (isNews) this.#take(state)
      } catch (error) {
        if (signal.aborted) return
        const isGone = error instanceof Refusal && error.status === 404
        this.#trouble =
          error instanceof Refusal
            ? complaint(error)
            : t('The server does not answer. Trying again…')
        this.#draw()
        if (isGone) return
        await new Promise(resolve => setTimeout(resolve, 1000))
      }
    }
  }

  /** Shows a seat's view. @param {string | null} seat */
  async #sit(seat) {
    this.#poll.abort()
    try {
      /** @type {State} */
      const state = await get(this.#path('', seat), this.signal)
      const wasCovered = this.#behindCurtain !== null
      this.#behindCurtain = null
      const hides =
        !wasCovered && state.blindfolded !== this.state.blindfolded && state.phase === 'play'
      if (hides) this.#behindCurtain = state.seats.find(own => own.name === seat) ?? null
      this.#take(state)
    } catch (error) {
      if (this.signal.aborted) return
      this.#trouble = complaint(error)
      this.#draw()
    }
    void this.#follow()
  }

  /** Another person at this screen whose turn it is. */
  #next() {
    const due = this.#held().filter(seat => seat.due)
    return due.some(seat => seat.name === this.state.seat) ? undefined : due[0]
  }

  /** @param {State} state */
  #take(state) {
    this.#noteMarks(state)
    this.state = state
    this.#received = performance.now()
    const tokens = [...this.links.values()]
    const {game, title, moves} = state
    const invitations = rememberedGame(tokens)?.invitations ?? []
    rememberGame({
      tokens,
      invitations,
      game: state.lessons ? '' : game,
      title,
      moves,
      over: state.phase === 'over',
    })
    if (state.phase !== 'play') this.#behindCurtain = null
    this.hand.take(state)
    const next = this.#next()
    if (next && !this.#behindCurtain && (!state.veiled || state.blindfolded))
      void this.#sit(next.name)
    else this.#draw()
  }

  #tick() {
    const spent = (performance.now() - this.#received) / 1000
    this.#parts.players.querySelectorAll('.clock').forEach((face, index) => {
      refill(face, panels.clock(this.state.seats[index], spent))
    })
  }

  #draw() {
    const {state} = this
    const parts = this.#parts
    const covered = this.#behindCurtain
    this.hand.board.element.classList.toggle('covered', covered !== null)
    this.hand.board.element.classList.toggle('letters', recall('letters', false))
    if (covered) toast('')
    this.hand.board.paint()
    refill(
      parts.curtain,
      covered && [
        h('p', {}, t('Only {} may look.', seatName(covered))),
        button('reveal', t('Show my view'), () => this.#sit(covered.name), {
          class: 'primary large',
        }),
      ],
    )
    const shown = covered ? {...state, details: {}, news: []} : state
    refill(
      parts.players,
      panels.players(
        shown,
        this.#held().map(seat => seat.name),
      ),
    )
    this.#tick()
    const status = covered ? t('Pass the screen to {}.', seatName(covered)) : this.#status()
    if (parts.status.textContent !== status) parts.status.textContent = status
    parts.status.dataset.phase = state.phase
    const troubles = [
      this.#trouble,
      state.fault && t('The engine has stopped: {}', told(state.fault)),
      state.unsaved && t('The game cannot be saved: {}', state.unsaved),
    ]
    refill(
      parts.turn,
      troubles.map(text => Boolean(text) && h('p', {class: 'fault'}, text)),
      !covered && this.#turn(),
    )
    refill(parts.tools, !covered && this.#tools())
    const invited = state.seats.map(seat => seat.absent).join()
    const links = rememberedGame([...this.links.values()])?.invitations ?? []
    if (invited !== this.#invited) refill(parts.links, panels.invitations(state, links))
    this.#invited = invited
    const listed = JSON.stringify([shown.moves, shown.news])
    if (listed === this.#listed) return
    this.#listed = listed
    refill(parts.moves, panels.moves(shown))
    parts.moves.scrollTop = parts.moves.scrollHeight
  }

  #status() {
    const {state} = this
    if (state.phase !== 'play') return outcome.verdict(state) || t('Counting…')
    const own = state.seats.find(seat => seat.name === state.seat)
    if (own?.due && state.problem)
      return state.problem === 'live' ? t('Black to play and live.') : t('Black to play and kill.')
    if (own?.due) return (this.links.size > 1 ? t('{}: ', seatName(own)) : '') + this.hand.prompt()
    const due = state.seats.find(seat => seat.due)
    return due?.level ? t('Yose is thinking…') : t('Waiting for {}…', due ? seatName(due) : '')
  }

  /** What the game asks for now. */
  #turn() {
    const {state, hand} = this
    const next = state.veiled && !state.blindfolded && this.#next()
    const cover = () => {
      this.#behindCurtain = next || null
      this.#draw()
      this.#parts.curtain.querySelector('button')?.focus()
    }
    const offers = state.seats.filter(seat => seat.resigning && state.phase !== 'over')
    const others = state.seats.filter(seat => !this.links.has(seat.name))
    const leavers = others.filter(seat => seat.left && state.phase !== 'over')
    return [
      state.phase === 'play' && panels.voice(state),
      ...(state.phase === 'play'
        ? [
            panels.coupons(state, name => hand.play(name)),
            ...panels.wastedCards(state),
            panels.luck(state, hand.shape()),
            panels.passing(state),
            h(
              'div',
              {class: 'row'},
              hand.controls(),
              next && button('cover', t('Hide my view'), cover, {class: 'primary'}),
            ),
          ]
        : this.#ending()),
      state.lessons && coach(state, move => this.#study(move)),
      outcome.match(state),
      ...offers.map(seat => h('p', {}, t('{} wishes to resign.', seatName(seat)))),
      ...leavers.map(seat => h('p', {class: 'fault'}, t('{} has left the game.', seatName(seat)))),
    ]
  }

  #ending() {
    const {state} = this
    if (!state.result) return []
    if (state.phase === 'over') {
      const label = state.lessons
        ? t('Try again')
        : state.details.coupons && !state.match
          ? t('Play the return game')
          : t('Play again, seats swapped')
      return [
        h('p', {class: 'reason'}, outcome.reason(state)),
        state.news.at(-1)?.face ? panels.luck(state, null) : null,
        panels.count(state),
        h(
          'div',
          {class: 'row'},
          button('return', state.next ? t('Go to the next game') : label, () => this.#playAgain(), {
            class: 'primary',
          }),
          state.problem && button('another', t('Another problem'), () => practiseFrom('life')),
        ),
      ]
    }
    const undecided = this.#held().filter(seat => !seat.accepted)
    const accept = async () => {
      for (const seat of undecided) await this.#ask('accept', undefined, seat.name, state.version)
    }
    const advice = state.seats.some(seat => seat.level && !seat.accepted)
      ? t('Yose does not agree with these dead stones. Change them, or play on to settle it.')
      : undecided.length === 0
        ? t('Waiting for the others to accept…')
        : this.#remarked > 0
          ? t('Another player has changed the dead stones. Look at them before you accept.')
          : t('Faint stones are dead. Click a chain to change that.')
    return [
      h('p', {}, advice),
      state.game === 'sunjang' &&
        h('p', {class: 'aside'}, t('A stone with a square on it is lifted, and its point scores.')),
      panels.count(state),
      h(
        'div',
        {class: 'row'},
        button('accept', t('Accept the count'), accept, {
          class: 'primary',
          disabled: undecided.length === 0 || performance.now() - this.#remarked < GLANCE,
        }),
        button('resume', t('Play on'), () => this.#ask('resume')),
      ),
    ]
  }

  async #playAgain() {
    const tokens = []
    for (const seat of this.links.keys()) tokens.push((await post(this.#path('return', seat))).next)
    location.hash = location.hash.replace(/[^/]*$/, tokens.join('+'))
  }

  async #advise() {
    const {seat, moves, svg} = this.state
    this.#isAdvising = true
    this.#draw()
    try {
      const {action, news} = await post(this.#path('hint'), undefined, this.signal)
      const now = this.state
      if (seat !== now.seat || moves !== now.moves || svg !== now.svg || this.#behindCurtain) return
      this.hand.advice = action
      toast(t('Yose suggests: {}', news ? spoken(news) : t('Resign')))
    } finally {
      this.#isAdvising = false
      this.#draw()
    }
  }

  async #resign() {
    const own = this.state.seats.find(seat => seat.name === this.state.seat)
    if (!own || !confirm(t('Resign for {}?', seatName(own)))) return
    const isMove = this.state.details.resigned
    const side = isMove ? [own.name] : own.partners.filter(name => this.links.has(name))
    for (const name of side) await this.#ask('resign', undefined, name, null)
  }

  async #save() {
    const response = await send('GET', this.#path('record'))
    download(await response.blob(), `yose-${this.state.game}.sgf`)
  }

  #pgn() {
    const save = async (/** @type {string} */ notation) => {
      menu.value = ''
      const response = await send('GET', `${this.#path('record')}&pgn=${notation}`)
      download(await response.blob(), `yose-${this.state.game}.pgn`)
    }
    /** @type {[string, string][]} */
    const choices = [
      ['', t('Save PGN')],
      ['chinese', '炮二平五'],
      ['wxf', 'WXF: C2.5'],
      ['iccs', 'ICCS: H2-E2'],
    ]
    const menu = select(choices, '', save, {'data-key': 'pgn', 'aria-label': t('Save PGN')})
    return menu
  }

  /** Browsers keep the clipboard from pages that are neither local nor encrypted. @param {string} fen */
  async #copy(fen) {
    if (!navigator.clipboard) return prompt('FEN', fen)
    await navigator.clipboard.writeText(fen)
    return toast(t('Copied'))
  }

  /** @param {number | null} move */
  async #study(move) {
    const record = await (await send('GET', this.#path('record'))).blob()
    await study(record, {name: `${gameTitle(this.state)}, ${dateText(Date.now())}`, at: move})
  }

  #tools() {
    const {state} = this
    const isSeated = state.seat !== null
    const isPlaying = isSeated && state.phase === 'play'
    /** @param {string} key @param {string} label */
    const toggle = (key, label) => {
      const flip = () => {
        keep(key, !recall(key, false))
        this.#draw()
      }
      return button(key, label, flip, {'aria-pressed': String(recall(key, false))})
    }
    const turnBoard = () => {
      this.isTurned = !this.isTurned
      return this.#sit(state.seat)
    }
    const fen = state.pieces?.fen
    const hasSecrets = state.veiled && !state.blindfolded
    const mayUndo = state.undo !== null && this.links.has(state.undo)
    return [
      isSeated &&
        !hasSecrets &&
        button('undo', t('Undo'), () => this.#ask('undo', undefined, state.undo), {
          disabled: !mayUndo,
        }),
      isPlaying &&
        !state.blindfolded && [
          button('hint', this.#isAdvising ? t('Thinking…') : t('Hint'), () => this.#advise(), {
            disabled: this.#isAdvising || state.actions.length === 0,
          }),
          toggle('legal', t('Legal moves')),
        ],
      state.pieces && button('flip', t('Flip'), turnBoard),
      state.svg.includes('class="letter"') && toggle('letters', t('Letters')),
      !state.veiled && button('save', t('Save SGF'), () => this.#save()),
      state.game === 'xiangqi' && this.#pgn(),
      fen && WITH_FEN.includes(state.game)
        ? button('fen', t('Copy FEN'), () => this.#copy(fen))
        : null,
      state.phase === 'over' &&
        STUDIED.includes(state.game) &&
        button('review', t('Study'), () => this.#study(null)),
      isPlaying &&
        state.account &&
        button('finish', t('Finish'), () => this.#ask('resign', undefined, undefined, null)),
      isPlaying && !state.lessons && button('resign', t('Resign'), () => this.#resign()),
    ].flat()
  }
}

/** @type {View} */
export async function play(main, signal, argument) {
  const tokens = argument.split('+').map(encodeURIComponent)
  const turned = tokens.length > 1 ? '?turned=0' : ''
  /** @type {State[]} */
  const states = await Promise.all(tokens.map(token => get(`seats/${token}${turned}`, signal)))
  const game = (await catalogue()).find(own => own.name === states[0].game && !states[0].lessons)
  signal.throwIfAborted()
  const links = new Map(states.map((state, index) => [state.seat, tokens[index]]))
  const first = states.find(state => state.actions.length > 0) ?? states[0]
  const isPrivate = links.size > 1 && states.some(state => state.veiled)
  new Sitting(links, first, signal).open(main, game, isPrivate)
}
