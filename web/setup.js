// A new game: its rules in brief, its options, and who takes each seat.

import {catalogue, post} from './api.js'
import {chip, complaint, field, h, once, picture, refill, select} from './dom.js'
import {keep, recall, rememberGame} from './memory.js'
import {capital, gameTitle, seatName, t} from './words.js'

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
  'new-zealand': 'New Zealand',
  'tromp-taylor': 'Tromp-Taylor',
  'aga-button': 'AGA with button',
  'stone-scoring': 'Stone scoring',
  'ancient-territory': 'Ancient territory',
}

/**
 * What a game is, for one who has not met it.
 * @param {Game} game
 */
export function rules(game) {
  return [
    h('p', {}, game.rules ? t(game.rules) : t('{}.', t(game.description))),
    game.reconstruction &&
      h('p', {class: 'aside'}, t('The sources leave gaps, so these rules are our reconstruction.')),
    ...game.notes.map(note => h('p', {class: 'aside'}, t(note))),
  ]
}

/**
 * @param {Option} option
 * @param {(value: string) => void} choose
 */
function control(option, choose) {
  const {name, choices} = option
  const label = t(capital(name.replaceAll('_', ' ')))
  if (choices.length > 0) {
    /** @type {[string, string][]} */
    const labelled = choices.map(choice => [choice, capital(t(CHOICES[choice] ?? choice))])
    // Help that only lists the choices says nothing new.
    const isList = option.help.startsWith(choices.slice(0, 2).join(', '))
    return field(
      label,
      select(labelled, option.default, choose, {name}),
      isList ? '' : t(option.help),
    )
  }
  const input = h('input', {name, value: option.default, autocomplete: 'off', spellcheck: 'false'})
  input.addEventListener('input', () => choose(input.value))
  if (name !== 'size') return field(label, input, t(option.help))
  const usual = ['9', '13', '19'].map(size => {
    const click = () => choose((input.value = size))
    return h('button', {type: 'button', click}, size)
  })
  return field(label, h('span', {class: 'row tight'}, input, usual), t(option.help))
}

/** @type {View} */
export async function setup(main, signal, argument) {
  const game = (await catalogue()).find(own => own.name === decodeURIComponent(argument))
  if (!game) throw new Error('there is nothing at this address')
  /** @type {Record<string, string>} */
  const options = {}
  const order = {
    game: game.name,
    options,
    handicap: 0,
    clock: /** @type {object | undefined} */ (undefined),
  }
  /** For each seat `here`, `link` or the engine's level. */
  const sitters = ['here']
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
      const preview = await post('preview', order, signal)
      if (mine === latest) {
        refill(board, picture(preview.svg))
        if (seats.childElementCount !== preview.seats.length)
          refill(seats, preview.seats.map(chair))
        fault.textContent = ''
      }
      return preview
    } catch (error) {
      if (mine === latest) fault.textContent = complaint(error)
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
    control(option, value => {
      options[option.name] = value
      return refresh()
    }),
  )
  if (game.handicap) {
    /** @type {[string, string][]} */
    const counts = LEVELS.slice(1, 9).map(count => [count, count])
    const choose = (/** @type {string} */ count) => {
      order.handicap = Number(count)
      const komi = form.querySelector('input[name=komi]')
      if (komi instanceof HTMLInputElement) {
        options.komi = komi.value = order.handicap > 0 ? '0.5' : komi.defaultValue
      }
      return refresh()
    }
    controls.push(
      field(
        t('Handicap'),
        select([['0', capital(t('none'))], ...counts], '0', choose, {name: 'handicap'}),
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
        select([['-1', capital(t('none'))], ...names], '-1', choose, {name: 'clock'}),
      ),
    )
  }
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault()
    return once('start', start)
  }
  const form = h(
    'form',
    {submit},
    h('a', {href: '#/', class: 'aside'}, `← ${t('All games')}`),
    h('h1', {}, gameTitle(game)),
    rules(game),
    h('h2', {}, t('Players')),
    seats,
    controls.length > 0 && [h('h2', {}, t('Options')), h('div', {class: 'fields'}, controls)],
    fault,
    h('button', {class: 'primary large', 'data-key': 'start'}, t('Start the game')),
  )
  await refresh()
  document.title = `${gameTitle(game)} · Yose`
  main.className = 'setup'
  main.append(board, form)
}
