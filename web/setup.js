// A new game: its options, who takes each seat, and its rules.

import {catalogue, post} from './api.js'
import {attempt, chip, complaint, field, h, once, picture, refill, select} from './dom.js'
import {draft, keep, recall, rememberGame} from './memory.js'
import * as rulebook from './rulebook.js'
import {capital, gameTitle, isChinese, seatName, summary, t} from './words.js'

/** @import {Game, Link, Option, Preview, View} from './types.js' */

const LEVELS = Array.from({length: 10}, (_, index) => String(index + 1))
const CLOCKS = [
  {main: 180, increment: 2},
  {main: 600, increment: 5},
  {main: 1800, increment: 10},
  {main: 60, periods: 3, period: 15},
  {main: 600, periods: 3, period: 30},
  {main: 1800, periods: 5, period: 30},
]
/** @type {Record<string, string | undefined>} */
const CHOICES = {
  true: 'yes',
  false: 'no',
  B: 'Black',
  W: 'White',
  aga: 'AGA',
  ing: 'Ing',
  'new-zealand': 'New Zealand',
  'tromp-taylor': 'Tromp-Taylor',
  'aga-button': 'AGA with button',
  'stone-scoring': 'Stone scoring',
  'ancient-territory': 'Ancient territory',
}

/** @param {string} name */
const optionName = name => t(capital(name.replaceAll('_', ' ')))

/** Text as typed with a Chinese keyboard, in plain digits and signs. @param {string} text */
const plain = text =>
  text.normalize('NFKC').replaceAll('。', '.').replaceAll('、', ',').replaceAll('−', '-')

/**
 * What is wrong with an order, under the name that the form gives the option.
 * @param {Game} game
 * @param {unknown} error
 */
function objection(game, error) {
  const [, name, cause] =
    /^option (\w+): (.*)$/.exec(error instanceof Error ? error.message : '') ?? []
  const option = game.options.find(own => own.name === name)
  if (!option) return complaint(error)
  const translated = complaint(new Error(cause))
  const text = !isChinese()
    ? cause
    : translated === cause
      ? t('this value will not do ({})', t(option.help))
      : translated
  return t('{}: ', optionName(name)) + text
}

/**
 * @param {Option} option
 * @param {string} value
 * @param {(value: string) => void} choose
 */
function control(option, value, choose) {
  const {name, choices} = option
  const label = optionName(name)
  if (choices.length > 0) {
    /** @type {[string, string][]} */
    const labelled = choices.map(choice => [choice, capital(t(CHOICES[choice] ?? choice))])
    // Help that only lists the choices says nothing new.
    const isList = option.help.startsWith(choices.slice(0, 2).join(', '))
    return field(label, select(labelled, value, choose, {name}), isList ? '' : t(option.help))
  }
  const input = h('input', {name, value, autocomplete: 'off', spellcheck: 'false'})
  input.addEventListener('input', () => choose(plain(input.value)))
  if (name !== 'size') return field(label, input, t(option.help))
  const usual = ['9', '13', '19'].map(size => {
    const click = () => choose((input.value = size))
    return h('button', {type: 'button', click}, size)
  })
  return field(label, h('span', {class: 'row tight'}, input, usual), t(option.help))
}

/** A record that the next form starts from. */
let handed = ''

/** Opens a game's form with a record to go on from. @param {string} game @param {string} record */
export function continueGame(game, record) {
  handed = record
  if (location.hash === `#/new/${game}`) dispatchEvent(new HashChangeEvent('hashchange'))
  else location.hash = `#/new/${game}`
}

/**
 * The fields for a record or a position to go on from.
 * @param {{record: string, at: number | undefined}} order
 * @param {() => unknown} changed
 */
function recordFields(order, changed) {
  const text = h('textarea', {name: 'record', rows: 2, spellcheck: 'false'}, order.record)
  const moves = h('input', {
    name: 'at',
    value: order.at,
    inputmode: 'numeric',
    placeholder: t('all'),
  })
  const file = h('input', {type: 'file', name: 'file'})
  const read = () => {
    order.record = text.value
    order.at = /^\d+$/.test(plain(moves.value)) ? Number(plain(moves.value)) : undefined
    return changed()
  }
  const load = async () => {
    text.value = (await post('study/read', file.files?.[0])).record
    return read()
  }
  text.addEventListener('input', read)
  moves.addEventListener('input', read)
  file.addEventListener('change', () => attempt(load))
  return [
    field(t('Go on from a PGN record or a FEN'), text),
    field(t('Choose a file'), file),
    field(t('Moves of it to play'), moves),
  ]
}

/** @type {View} */
export async function setup(main, signal, argument) {
  const game = (await catalogue()).find(own => own.name === decodeURIComponent(argument))
  if (!game) throw new Error('there is nothing at this address')
  const {order, sitters} = draft('setup', {
    order: {
      game: game.name,
      options: /** @type {Record<string, string>} */ ({}),
      handicap: 0,
      record: handed,
      at: /** @type {number | undefined} */ (undefined),
      clock: /** @type {(typeof CLOCKS)[0] | undefined} */ (undefined),
    },
    /** For each seat `here`, `link` or the engine's level. */
    sitters: ['here'],
  })
  handed = ''
  const {options} = order
  const book = h('div', {class: 'rulebook'})
  const sitter = (/** @type {number} */ index) => sitters[index] ?? recall('level', '5')
  const [board, seats] = [h('div', {class: 'preview'}), h('div', {class: 'fields'})]
  const fault = h('p', {class: 'fault', role: 'alert'})
  let latest = 0

  /** @param {Preview['seats'][0]} seat @param {number} index */
  const chair = (seat, index) => {
    /** @type {[string, string][]} */
    const choices = [
      ['here', t('A person at this screen')],
      ['link', t('A person, by link')],
    ]
    for (const level of LEVELS) choices.push([level, t('Yose, level {}', level)])
    const choose = (/** @type {string} */ value) => (sitters[index] = value)
    const name = `seat-${seat.name}`
    return field(
      [chip(seat.colour), seatName(seat)],
      select(choices, sitter(index), choose, {name, 'data-key': name}),
    )
  }

  const refresh = async () => {
    const mine = ++latest
    try {
      /** @type {Preview} */
      const preview = await post(`preview?${rulebook.language()}`, order, signal)
      if (mine === latest) {
        refill(board, picture(preview.svg))
        refill(book, rulebook.sections(preview.rules))
        if (seats.childElementCount !== preview.seats.length)
          refill(seats, preview.seats.map(chair))
        fault.textContent = ''
      }
      return preview
    } catch (error) {
      if (mine === latest) fault.textContent = objection(game, error)
      return null
    }
  }

  const start = async () => {
    const chosen = (await refresh())?.seats.map((seat, index) => ({...seat, sitter: sitter(index)}))
    if (!chosen) return
    const levels = chosen.map(seat => Number(seat.sitter) || null)
    /** @type {{links: Link[]}} */
    const {links} = await post('tables', {...order, levels})
    const isAway = (/** @type {Link} */ link) =>
      chosen.some(seat => seat.name === link.seat && seat.sitter === 'link')
    // Whoever starts a game needs a seat from which to hand out the others.
    const own = links.every(isAway) ? links.slice(0, 1) : links.filter(link => !isAway(link))
    const tokens = own.map(link => link.token)
    const invitations = links.filter(link => !own.includes(link))
    rememberGame({tokens, invitations, game: game.name, title: game.title, moves: 0, over: false})
    const level = levels.find(Boolean)
    if (level) keep('level', String(level))
    location.hash = `#/play/${tokens.join('+')}`
  }

  const controls = game.options.map(option =>
    control(option, options[option.name] ?? option.default, value => {
      options[option.name] = value
      return refresh()
    }),
  )
  if (game.handicap) {
    /** @type {[string, string][]} */
    const counts = LEVELS.slice(1, 9).map(count => [count, count])
    const usualKomi = game.options.find(option => option.name === 'komi')?.default ?? ''
    const choose = (/** @type {string} */ count) => {
      order.handicap = Number(count)
      const komi = form.querySelector('input[name=komi]')
      if (komi instanceof HTMLInputElement) {
        options.komi = komi.value = order.handicap > 0 ? '0.5' : usualKomi
      }
      return refresh()
    }
    controls.push(
      field(
        t('Handicap'),
        select([['0', capital(t('none'))], ...counts], String(order.handicap), choose, {
          name: 'handicap',
        }),
      ),
    )
  }
  if (game.clock) {
    /** @type {[string, string][]} */
    const names = CLOCKS.map(({main, increment, periods, period}, index) => {
      const more = periods ? t('{} × {} s', periods, period) : t('{} s a move', increment ?? 0)
      return [String(index), t('{} min, and {}', main / 60, more)]
    })
    const choose = (/** @type {string} */ index) => (order.clock = CLOCKS[Number(index)])
    controls.push(
      field(
        t('Clock'),
        select(
          [['-1', capital(t('none'))], ...names],
          String(CLOCKS.findIndex(clock => clock === order.clock)),
          choose,
          {name: 'clock'},
        ),
      ),
    )
  }
  if (game.name === 'xiangqi') controls.push(...recordFields(order, refresh))
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault()
    return once('start', start)
  }
  const form = h(
    'form',
    {submit},
    h('a', {href: '#/', class: 'aside'}, `← ${t('All games')}`),
    h('h1', {}, gameTitle(game)),
    h('p', {}, t('{}.', summary(game))),
    h('h2', {}, t('Players')),
    seats,
    controls.length > 0 && [h('h2', {}, t('Options')), h('div', {class: 'fields'}, controls)],
    fault,
    h('button', {class: 'primary large', 'data-key': 'start'}, t('Start the game')),
  )
  // A draft may hold a value that is refused, and the seats must be there all the same.
  if (!(await refresh()))
    refill(seats, (await post('preview', {game: game.name}, signal)).seats.map(chair))
  document.title = `${gameTitle(game)} · Yose`
  main.className = 'setup'
  main.append(
    board,
    form,
    h('div', {class: 'teaching'}, h('h2', {}, t('How to play')), book, rulebook.notes(game)),
  )
}
