// Turns clicks into the actions that the server has listed: a stone, a piece's move, a card's shape.

import {Board, place} from './board.js'
import {button, h, s, toast} from './dom.js'
import {recall} from './memory.js'
import {hasChineseNotation} from './news.js'
import {claim} from './presses.js'
import {capital, seatName, t} from './words.js'

/** @import {Action, State} from './types.js' */

/** @type {Record<string, string | undefined>} */
const LABELS = {
  stone: 'Stone',
  hidden: 'Hidden stone',
  scan: 'Scan',
  pass: 'Pass',
  card: 'Draw a card',
  die: 'Roll the die',
  discard: 'Give up the card',
  stop: 'Stop here',
}

/** @param {string} point The name of a point in the board games, whose files include `i`. */
function cell(point) {
  return String.fromCharCode(97 + place(point)[0]) + point.slice(1)
}

export class Hand {
  /** @type {State | null} */
  state = null
  /** Which of several verbs a click means. */
  #verb = ''
  /** @type {string | null} The piece that is picked up. */
  #held = null
  /** @type {Action[]} Actions on the same points, of which the user must choose one. */
  #undecided = []
  /** @type {[number, number][]} The card's stones as they are now turned, from the first. */
  #shape = []
  /** @type {Set<string>} */
  #fits = new Set()
  /** @type {string[]} What has been sent and is not yet answered. */
  #sent = []
  #bid = 0
  /** Whether the last turn had a pass, whose button then keeps its place. */
  #passes = false
  /** @type {Action | null} */
  advice = null

  /**
   * @param {(names: string[]) => Promise<void>} send
   * @param {(point: string) => Promise<void>} mark Marks a chain as dead or alive.
   * @param {() => void} changed
   */
  constructor(send, mark, changed) {
    this.send = send
    this.mark = mark
    this.changed = changed
    /** @type {Board} */
    this.board = new Board(this)
  }

  /** @param {State} state */
  take(state) {
    const isNewTurn = state.moves !== this.state?.moves || state.seat !== this.state.seat
    if (state.seat !== this.state?.seat) this.#bid = 0
    if (state.seat !== this.state?.seat && state.veiled && !state.blindfolded) this.board.forget()
    this.state = state
    if (state.actions.length > 0) this.#passes = state.actions.some(({verb}) => verb === 'pass')
    if (isNewTurn) {
      this.#verb = this.#verbs()[0] ?? ''
      this.#held = this.advice = null
      this.#undecided = []
      const stones = state.card?.stones ?? []
      this.#shape = stones.map(([x, y]) => [x - stones[0][0], y - stones[0][1]])
      this.#fits = new Set(state.card?.fits.map(fit => [...fit].sort().join()))
    }
    this.board.show(state.svg)
  }

  /** The actions that are made on the board. */
  #pointed() {
    return this.state?.actions.filter(action => action.to) ?? []
  }

  #verbs() {
    return [...new Set(this.#pointed().map(action => action.verb))]
  }

  /** @param {string[]} names @param {string[]} points Where to show stones until the answer comes. */
  async #act(names, points = []) {
    if (this.#sent.length > 0) return
    this.#sent = points.length > 0 ? points : ['']
    this.board.paint()
    try {
      await this.send(names)
    } finally {
      this.#sent = []
      this.board.paint()
    }
  }

  /** @param {string} point */
  #shapeAt(point) {
    const [column, row] = place(point)
    const points = this.#shape.flatMap(([x, y]) => this.board.name(column + x, row + y) ?? [])
    return {points, fits: this.#fits.has([...points].sort().join())}
  }

  /** @param {boolean} mirrors */
  #turn(mirrors) {
    this.#shape = this.#shape.map(([x, y]) => (mirrors ? [-x, y] : [y, -x]))
    this.changed()
  }

  /** @param {string} point */
  async pick(point) {
    const state = this.state
    if (!claim()) return undefined
    if (state?.phase === 'count') return this.mark(point)
    if (!state || this.#pointed().length === 0) return undefined
    if (state.pieces) return this.#pickPiece(point)
    if (this.#fits.size > 0) {
      const {points, fits} = this.#shapeAt(point)
      return fits ? this.#act(points, points) : toast(this.#unfit(points))
    }
    // An illegal try goes to the referee too, who says why.
    const name = this.#verb === 'stone' ? point : `${this.#verb} ${point}`
    const isStone = this.#verb === 'stone' && !state.veiled
    return this.#act([name], isStone && state.actions.some(own => own.name === name) ? [point] : [])
  }

  /** @param {string} point */
  async #pickPiece(point) {
    const [actions, held] = [this.#pointed(), this.#held]
    const meant = actions.filter(action => action.to === point && (action.from ?? null) === held)
    const canMove = actions.some(action => action.from === point)
    this.#undecided = meant.length > 1 ? meant : []
    const isOwn = this.state?.pieces?.board[point]?.seat === this.state?.seat
    // A piece with no move may be picked up too, for the referee to say what stops it.
    const mayLift = canMove || (isOwn && actions.some(action => action.from))
    if (meant.length === 0) this.#held = mayLift && point !== held ? point : null
    this.changed()
    if (meant.length === 1) await this.#act([meant[0].name])
    else if (meant.length === 0 && held && !isOwn) await this.#act([cell(held) + cell(point)])
    else if (meant.length === 0 && !held && !mayLift) toast(this.#misplaced(point))
  }

  /** Why a click with no piece in hand does nothing. @param {string} point */
  #misplaced(point) {
    const {pieces, seat} = this.state ?? {}
    const [verb, man] = [this.#verbs()[0], pieces?.board[point]]
    if (verb === 'true') return t('Choose one of your two generals.')
    if (verb === 'remove') {
      return man && man.seat !== seat
        ? t('A piece in a shape is safe while its side has others that are in none.')
        : t('Choose an enemy piece to remove.')
    }
    if (verb !== 'place') return t('Choose one of your own pieces first.')
    if (man) return t('That point is occupied.')
    return pieces?.in_hand.length
      ? t('That is no point of the board.')
      : t('A lost piece returns only to a starting point of its kind.')
  }

  /** Why the card's shape may not go on these points. @param {string[]} points */
  #unfit(points) {
    const isTaken = (/** @type {string} */ point) =>
      this.board.element.querySelector(`[data-stone][data-at="${point}"]`)
    if (points.length < this.#shape.length) return t('The shape would leave the board.')
    if (points.some(isTaken)) return t('The shape would cover a stone.')
    return t('The shape would leave a chain of yours with no liberty, or repeat a position.')
  }

  /** @param {string} from @param {string} to */
  async drag(from, to) {
    if (!this.#pointed().some(action => action.from === from)) return
    this.#held = from
    await this.#pickPiece(to)
  }

  /** @param {boolean} isSmall */
  aims(isSmall) {
    return this.#fits.size > 0 || (isSmall && !this.state?.pieces && this.#pointed().length > 0)
  }

  /** @param {string} key */
  key(key) {
    if (this.#fits.size > 0 && (key === 'r' || key === 'm')) this.#turn(key === 'm')
    else if (key === 'escape' && this.#held) void this.#pickPiece(this.#held)
    else return false
    return true
  }

  /** @param {string} point */
  describe(point) {
    const {pieces, seats} = this.state ?? {}
    if (!pieces) return undefined
    const man = pieces.board[point]
    const owner = seats?.find(seat => seat.name === man?.seat)
    return `${cell(point)} ${man && owner ? `${seatName(owner)} ${t(man.name)}` : t('empty')}`
  }

  /** @param {string | null} cursor @param {string | null} pressed */
  marks(cursor, pressed) {
    return [...this.#files(), ...this.#aids(cursor, pressed)]
  }

  /** Chinese notation counts each side's files from its own right. */
  #files() {
    const {board, state} = this
    const isNumbered = state !== null && hasChineseNotation(state) && board.name(8, 9) !== null
    board.element.classList.toggle('numbered', isNumbered)
    return [...(isNumbered ? 'ABCDEFGHJ' : '')].flatMap((column, index) =>
      [
        [`${column}1`, '九八七六五四三二一'[index]],
        [`${column}10`, String(index + 1)],
      ].map(([point, name]) => {
        const {x, y} = board.at(point)
        return s(
          'text',
          {x, y: y + (y > board.at('A5').y ? 27 : -27), dy: '.35em', class: 'file'},
          name,
        )
      }),
    )
  }

  /** @param {string | null} cursor @param {string | null} pressed */
  #aids(cursor, pressed) {
    const {board, state} = this
    if (!state?.seat) return []
    const colour = state.game === 'one-colour' && state.veiled ? 'W' : state.seat.charAt(0)
    if (this.#sent.length > 0)
      return this.#sent.filter(Boolean).map(point => board.stone(point, colour, 'sent'))
    const showsLegal = recall('legal', false)
    const dot = (/** @type {string} */ point) => board.circle(point, 3.6, 'legal')
    const [, lesson] = state.lessons?.at(-1) ?? []
    const missed = lesson?.reason !== 'best' && /\d/.exec(lesson?.best?.action ?? '')?.input
    const advised = [this.advice?.from, this.advice?.to]
    const marks = advised.flatMap(point => (point ? [board.circle(point, 13, 'advice')] : []))
    if (missed) marks.push(board.circle(missed, 14, 'missed'))
    const actions = this.#pointed()
    if (state.pieces) {
      const held = actions.some(action => pressed && action.from === pressed) ? pressed : this.#held
      const targets = actions
        .filter(action => (action.from ?? null) === held)
        .map(action => action.to ?? '')
      const origins = new Set(actions.flatMap(action => action.from ?? []))
      const ringed = [...origins].filter(point => !held && (showsLegal || point === cursor))
      const isTaken = (/** @type {string} */ point) => state.pieces?.board[point]
      return [
        ...marks,
        ...(held ? [board.circle(held, 15.5, 'held')] : []),
        ...ringed.map(point => board.circle(point, 15.5, 'movable')),
        ...[...new Set(targets)].map(point =>
          isTaken(point) ? board.circle(point, 15.5, 'target') : dot(point),
        ),
      ]
    }
    const open = actions.filter(action => action.verb === this.#verb).map(action => action.to ?? '')
    /** @type {SVGElement[]} */
    const hints = showsLegal && !state.blindfolded ? open.map(dot) : []
    if (cursor && this.#fits.size > 0) {
      const {points, fits} = this.#shapeAt(cursor)
      hints.push(
        ...points.map(point =>
          fits ? board.stone(point, colour, 'ghost') : board.circle(point, 12, 'unfit'),
        ),
      )
    } else if (cursor && open.includes(cursor)) {
      const isStone = !['scan', 'remove'].includes(this.#verb)
      hints.push(
        isStone ? board.stone(cursor, colour, 'ghost') : board.circle(cursor, 15.5, 'target'),
      )
    }
    return [...hints, ...marks]
  }

  /** What the user is asked to do. */
  prompt() {
    const {details, pieces, actions, seat} = this.state ?? {}
    const has = (/** @type {string} */ verb) => actions?.some(action => action.verb === verb)
    if (this.#undecided.length > 0) return t('Choose one.')
    if (has('base'))
      return t('Pick base {} of 3, in secret.', (details?.bases?.[seat ?? '']?.length ?? 0) + 1)
    if (has('bid'))
      return details?.phase === 'bids'
        ? t('Bid points for the first move.')
        : t('The bids were equal. Bid again.')
    if (has('die')) return has('card') ? t('A card or the die?') : t('Your move.')
    if (has('true')) return t('Choose your true general, in secret.')
    if (has('remove'))
      return pieces
        ? t('Remove enemy pieces: {} to go.', pieces.removals ?? 1)
        : t('Pick three enemy stones to remove.')
    if (this.#fits.size > 0) return t('Place the shape.')
    if (details?.stones_left) return t('Place up to {} more.', details.stones_left)
    if (this.#verb === 'hidden') return t('Place your hidden stone.')
    if (this.#verb === 'scan') return t('Scan a point, for 2 points.')
    if (details?.clean_up) return t('Clean-up: capture the dead stones for free, then pass.')
    if (has('coupon')) return t('A stone or a coupon?')
    if (pieces?.facing && pieces.pass_counts) return t('Bikjang!')
    if (pieces?.check) return this.state?.game === 'janggi' ? t('Check (janggun)!') : t('Check!')
    if (pieces?.steps) return t('Move a piece by exactly {} steps.', pieces.steps)
    if (has('place') && pieces?.in_hand.length === 0) return t('Return a lost piece, or pass.')
    if (has('place')) return has('move') ? t('Place a piece, or move one.') : t('Place a piece.')
    return t('Your move.')
  }

  /** The card's shape as it is now turned. */
  shape() {
    if (this.#shape.length === 0) return null
    const [xs, ys] = [this.#shape.map(([x]) => x), this.#shape.map(([, y]) => -y)]
    const middle = (/** @type {number[]} */ all) => (Math.min(...all) + Math.max(...all)) / 2
    const viewBox = `${middle(xs) - 2.1} ${middle(ys) - 2.1} 4.2 4.2`
    const lines = [-4, -3, -2, -1, 0, 1, 2, 3, 4].map(at => `M${at} -6V6M-6 ${at}H6`).join('')
    const colour = this.state?.seats.find(seat => seat.due)?.name
    const stones = this.#shape.map(([x, y]) =>
      s('use', {href: `#stone-${colour}`, transform: `translate(${x} ${-y}) scale(0.03)`}),
    )
    return s('svg', {viewBox, class: 'shape', 'aria-hidden': 'true'}, s('path', {d: lines}), stones)
  }

  /** @param {string} name */
  play(name) {
    return this.#act([name])
  }

  /** The controls for all that a click on the board cannot say. */
  controls() {
    const actions = this.state?.actions ?? []
    const verbs = this.state?.pieces ? [] : this.#verbs()
    const modes = (verbs.length > 1 ? verbs : []).map(verb => {
      const choose = () => {
        this.#verb = verb
        this.changed()
      }
      return button(verb, t(LABELS[verb] ?? verb), choose, {
        'aria-pressed': String(verb === this.#verb),
      })
    })
    const words = actions.filter(action => !action.to && LABELS[action.verb])
    return [
      modes.length > 0 && h('span', {class: 'switch'}, modes),
      this.#fits.size > 0 &&
        button('turn', [t('Turn'), h('kbd', {}, 'R')], () => this.#turn(false), {
          'data-repeats': true,
        }),
      this.#fits.size > 0 &&
        button('mirror', [t('Mirror'), h('kbd', {}, 'M')], () => this.#turn(true), {
          'data-repeats': true,
        }),
      ...this.#undecided.map(({name, choice}) =>
        button(
          name,
          Number(choice) ? t('{} steps', choice ?? '') : capital(t(choice ?? name)),
          () => this.play(name),
        ),
      ),
      actions.length === 0 && this.#passes && h('button', {disabled: true}, t('Pass')),
      this.#bidding(actions.filter(action => action.verb === 'bid')),
      ...words.map(({name, verb}) =>
        button(verb, t(LABELS[verb] ?? verb), () => this.play(name), {
          class: ['card', 'die'].includes(verb) && 'primary',
        }),
      ),
    ]
  }

  /** @param {Action[]} bids From 0 upwards. */
  #bidding(bids) {
    if (bids.length === 0) return null
    const label = () => t('Bid {}', this.#bid)
    const confirm = button('bid', label(), () => this.play(bids[this.#bid].name), {
      class: 'primary',
    })
    const range = {min: 0, max: bids.length - 1, value: this.#bid}
    const slider = h('input', {
      type: 'range',
      ...range,
      'data-key': 'amount',
      'aria-label': t('Your bid'),
    })
    slider.addEventListener('input', () => {
      this.#bid = slider.valueAsNumber
      confirm.textContent = label()
    })
    const rule = t('The higher bidder starts, and the other player gets that bid in points.')
    return h('div', {class: 'bid'}, slider, confirm, h('small', {}, rule))
  }
}
