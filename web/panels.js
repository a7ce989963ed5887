// What stands beside the board in a game: players, coupons, the die, the count and the moves.

import {button, chip, h, s, toast} from './dom.js'
import {cardName, hasChineseNotation, spoken} from './news.js'
import {amount, capital, isChinese, seatName, t} from './words.js'

/** @import {Link, Seat, State} from './types.js' */

/** The spots of each face, on a grid of three by three. */
const SPOTS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]
const MOST_NEWS = 400

/** @param {number[]} values */
const sum = values => values.reduce((total, value) => total + value, 0)

/**
 * A seat's main time or, in byo-yomi, what is left of the period.
 * @param {Seat} seat
 * @param {number} spent The seconds since the server's word.
 */
export function clock({seconds, periods, period, clock_runs: runs}, spent) {
  const all = Math.max(0, (seconds ?? 0) - (runs ? spent : 0))
  const left = Math.min(periods, Math.ceil(all / (period || 1)))
  const main = all - periods * period
  const whole = Math.ceil(main > 0 ? main : all - Math.max(0, left - 1) * period)
  const time = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`
  return [
    h('b', {class: whole <= 10 && runs ? 'fault' : ''}, time),
    left > 0 && h('small', {}, t('{} × {} s', left, period)),
  ]
}

/**
 * What a seat has won, holds or has spent.
 * @param {State} state
 * @param {Seat} seat
 */
function holdings({details, pieces, komi, game}, {name}) {
  const side = name.charAt(0)
  const pile = details.piles?.[side]
  const hand = pieces?.in_hand.filter(man => man.seat === name).map(man => man.count) ?? []
  const hidden = details.phase === 'play' && details.hidden?.[side]
  /** @type {[string, number | string | false | undefined][]} */
  const facts = [
    [
      t('Captures'),
      details.captures?.[side] !== undefined &&
        [details.captures[side], details.target].filter(count => count !== undefined).join(' / '),
    ],
    [t('Points'), pieces?.points?.[side === 'B' ? 0 : 1]],
    [game === 'janggi' ? t('with deom') : t('Komi'), side === 'W' && komi !== 0 && komi],
    [t('Bonus'), details.phase === 'play' && details.bonus?.[side]],
    [t('Hidden stone'), hidden && t(hidden)],
    [t('Scan'), hidden && (details.scanned?.[side] ? t('used') : t('unused'))],
    [t('Cards'), pile && sum(Object.values(pile))],
    [t('Area'), details.areas?.[side]],
    [t('Penalties'), details.penalties?.[side] || false],
    [t('Illegal moves'), details.illegal_moves?.[side] || false],
    [t('In hand'), hand.length > 0 && sum(hand)],
  ]
  return facts.flatMap(([label, value]) =>
    value === false || value === undefined
      ? []
      : [h('span', {}, `${label} `, h('b', {}, typeof value === 'number' ? amount(value) : value))],
  )
}

/**
 * What a side is called, where its colour does not say it all.
 * @param {State} state
 * @param {Seat} seat
 */
function role({pieces, game}, {name}) {
  if (game === 'janggi') return name === 'B' ? t('Cho') : t('Han')
  const [own, other] = [true, false].map(isOwn =>
    pieces?.armies.filter(man => (man.seat === name) === isOwn),
  )
  return own?.length === 1 && other?.[0]?.name !== own[0].name && t(own[0].name)
}

/** @param {Seat} seat A person's, at another screen. */
function whereabouts({absent, left, away}) {
  if (absent) return t('Not here yet')
  if (left) return t('Has left')
  return away ? t('Away') : t('A person')
}

/**
 * @param {State} state
 * @param {string[]} held The seats of the people at this screen.
 */
export function players(state, held) {
  return state.seats.map(seat => {
    const {coupons: stack = [], coupons_taken: taken} = state.details
    const coupons =
      (stack.length > 0 || Object.values(taken ?? {}).flat().length > 0) && taken?.[seat.name]
    const person = held.includes(seat.name) ? held.length === 1 && t('You') : whereabouts(seat)
    const who = seat.level === null ? person : t('Yose, level {}', seat.level)
    const isOut = state.details.resigned?.includes(seat.name)
    const kind = `player ${seat.due ? 'due' : ''} ${seat.due && seat.level ? 'thinking' : ''}`
    return h(
      'div',
      {class: kind, 'data-seat': seat.name},
      chip(seat.colour),
      h(
        'div',
        {class: 'who'},
        h('b', {}, seatName(seat), role(state, seat) && ` · ${role(state, seat)}`),
        h('small', {}, isOut ? t('Resigned') : who),
      ),
      seat.seconds !== null && h('span', {class: 'clock'}),
      coupons &&
        h(
          'span',
          {class: 'figure total', title: coupons.join(' + ')},
          h('small', {}, t('Coupons')),
          amount(sum(coupons)),
        ),
      h('div', {class: 'facts'}, holdings(state, seat)),
    )
  })
}

/**
 * The stack, whose top coupon is a button.
 * @param {State} state
 * @param {(name: string) => unknown} play
 */
export function coupons({details, actions}, play) {
  const [top, ...rest] = details.coupons ?? []
  if (top === undefined) return null
  const disabled = !actions.some(action => action.name === 'coupon')
  const face = [h('b', {}, amount(top)), h('small', {}, t('Take'))]
  return h(
    'div',
    {class: 'stack'},
    button('coupon', face, () => play('coupon'), {class: 'coupon', disabled}),
    h(
      'div',
      {class: 'fan'},
      rest.slice(0, 6).map(value => h('span', {}, amount(value))),
    ),
    h('small', {}, t('{} left', rest.length + 1)),
  )
}

/** @param {number} face */
function die(face) {
  const spots = SPOTS[face - 1].map(at =>
    s('circle', {cx: 3 + 3 * (at % 3), cy: 3 + 3 * Math.floor(at / 3), r: 1.05}),
  )
  const attributes = {
    viewBox: '0 0 12 12',
    class: 'die',
    role: 'img',
    'aria-label': t('The die shows {}', face),
  }
  return s(
    'svg',
    attributes,
    s('rect', {x: 0.3, y: 0.3, width: 11.4, height: 11.4, rx: 2.2}),
    spots,
  )
}

/**
 * The card or the die of this turn, or else the last that fell.
 * @param {State} state
 * @param {SVGElement | null} shape
 */
export function luck({details, news, seats}, shape) {
  if (details.card) {
    const face = shape ?? h('span', {class: 'shape cross'}, '×3')
    return h('div', {class: 'luck'}, face, h('b', {}, capital(cardName(details.card))))
  }
  const index = news.findLastIndex(line => line.seat === 'chance')
  const [line, roller] = [news[index], seats.find(seat => seat.name === news[index - 1]?.seat)]
  if (!line) return null
  const face = line.face ?? Number(line.text)
  // A die of the black hole stays in view for the reply, and no longer.
  if (!face || !roller || (line.face && index < news.length - 2)) return null
  const text = t('{}: ', seatName(roller)) + t('{}.', spoken(line))
  return h('div', {class: 'luck'}, die(face), h('span', {}, text))
}

/**
 * The cards that have just cost a turn.
 * @param {State} state
 */
export function wastedCards({news}) {
  const lost = news.slice(-4).filter(line => line.wasted)
  return lost.map(line => h('p', {}, t('{}.', spoken(line))))
}

/**
 * What a pass would mean, in a board game where it may end the game.
 * @param {State} state
 */
export function passing({pieces, seats}) {
  if (!pieces?.points || !pieces.pass_counts) return null
  const lead = pieces.points[0] - pieces.points[1]
  const result = lead
    ? t('{} wins on points, by {}', seatName(seats[lead > 0 ? 0 : 1]), amount(Math.abs(lead)))
    : t('A draw')
  const rule = pieces.facing
    ? t('The generals face each other (bikjang). Part them, or pass to end the game: {}.', result)
    : t('The last move was a pass. Another ends the game: {}.', result)
  return h('p', {}, rule)
}

/**
 * The referee's latest words, where they are all that a player has to go by.
 * @param {State} state
 */
export function voice({veiled, news, seats, details}) {
  const line = news.at(-1)
  const seat = seats.find(own => own.name === line?.seat)
  if (!veiled || !line || !seat) return null
  const took = details.last_took ? ` · ${t('captures {}', details.last_took)}` : ''
  return h('p', {class: 'voice'}, chip(seat.colour), spoken(line) + took)
}

/** @param {State} state */
export function moves(state) {
  const {news, seats, moves: count} = state
  // A round of xiangqi has one number, before Red's move.
  const byRounds = hasChineseNotation(state) && state.game === 'xiangqi'
  const skipped = Number(byRounds && news[0]?.seat === 'W')
  const shown = news.slice(-MOST_NEWS)
  return shown.map((line, index) => {
    const seat = seats.find(own => own.name === line.seat)
    const words = spoken(line)
    const place = count - shown.length + index + skipped
    const number = h('small', {}, !byRounds ? place + 1 : place % 2 === 0 && `${place / 2 + 1}.`)
    return h(
      'li',
      {
        title: seat ? seatName(seat) : t('Chance'),
        class: byRounds
          ? place % 2 === 1 && 'second'
          : words.length > (isChinese() ? 9 : 17) && 'long',
      },
      number,
      chip(seat?.colour ?? 'chance'),
      words,
    )
  })
}

/** @param {State} state */
export function count({count: rows, seats, game}) {
  if (rows.length === 0) return null
  const other = {
    coupon: t('Lead in clean-up stones'),
    rengo: t('Lead in penalties'),
    'time-is-money': t('Lead in time left'),
  }[game]
  const line = (/** @type {string} */ name, /** @type {number[]} */ points) =>
    h(
      'tr',
      {},
      h('th', {scope: 'row'}, name),
      points.map(own => h('td', {}, amount(own))),
    )
  const colours = seats
    .slice(0, 2)
    .map(seat => h('th', {}, chip(seat.colour), t(capital(seat.colour))))
  return h(
    'table',
    {class: 'count'},
    h('thead', {}, h('tr', {}, h('td'), colours)),
    h(
      'tbody',
      {},
      rows.map(([name, ...points]) =>
        line((name === 'other' && other) || t(capital(name)), points),
      ),
    ),
    h('tfoot', {}, line(t('Total'), [sum(rows.map(row => row[1])), sum(rows.map(row => row[2]))])),
  )
}

/**
 * The links of the other people. One that has been opened is folded away.
 * @param {State} state
 * @param {Link[]} links
 */
export function invitations({seats}, links) {
  return links.flatMap(({seat: name, token}) => {
    const seat = seats.find(own => own.name === name)
    if (!seat) return []
    const address = new URL(`#/play/${token}`, location.href).href
    const label = t('Send this link to the player of {}.', seatName(seat))
    const input = h('input', {readonly: true, value: address, 'aria-label': label})
    const copy = async () => {
      input.select()
      // Browsers keep the clipboard from pages that are neither local nor encrypted.
      await navigator.clipboard?.writeText(address).then(() => toast(t('Copied')))
    }
    const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname)
    return [
      h(
        'details',
        {class: 'invitation', open: seat.absent},
        h('summary', {}, t('The link of {}', seatName(seat))),
        h('p', {}, label),
        h('div', {class: 'row tight'}, input, button(`copy-${name}`, t('Copy'), copy)),
        isLocal &&
          h(
            'small',
            {},
            t(
              'This address works on this computer only. For others, start the server with --listen 0.0.0.0 and open it by its network address.',
            ),
          ),
      ),
    ]
  })
}
