// An analysis beside the board: the result, the table of regions, and one region in full.

import {button, h} from './dom.js'
import {
  colourChip,
  gradeTag,
  kindName,
  lead,
  number,
  sequence,
  shown,
  thermograph,
} from './values.js'
import {t} from './words.js'

/** @import {Analysis, Region, Step} from './types.js' */

/**
 * Whether a move in a region is worth making beside a coupon.
 * @param {Region} region
 * @param {number} coupon
 */
export function isWorthPlaying(region, coupon) {
  return number(region.temperature) > 0 && number(region.temperature) >= coupon
}

/** What the biggest move gains. @param {Analysis | null} analysis */
export function heat(analysis) {
  return number(analysis?.regions.at(0)?.temperature ?? '0')
}

/** @param {Region} region */
function letter(region) {
  const element = h('span', {class: 'initial'}, region.letter)
  element.style.background = region.tint
  return element
}

/**
 * A line of play, which shows on the board while its button is pressed.
 * @param {string} key
 * @param {string} label
 * @param {Step[]} steps
 * @param {{key: string, show: (key: string, steps: Step[]) => void}} lines
 */
export function line(key, label, steps, lines) {
  const face = [h('b', {}, label), ...sequence(steps.slice(0, 8)), steps.length > 8 && '…']
  const pressed = {class: 'line', 'aria-pressed': String(lines.key === key)}
  return steps.length > 0 && button(key, face, () => lines.show(key, steps), pressed)
}

/**
 * @param {Analysis} analysis
 * @param {Parameters<typeof line>[3]} lines
 * @param {boolean} isRedrawn Whether the user has drawn a region.
 */
export function result(
  {play, regions, unsolved, is_open: isOpen, is_early: isEarly},
  lines,
  isRedrawn,
) {
  const best = play.best.slice(0, 3).map(action => t(action))
  const stones = (play.line ?? []).filter(step => /\d/.test(step.action))
  return [
    h(
      'p',
      {class: 'verdict'},
      // In the middle game, or with open space left out, the sum of the regions is no score.
      play.value !== null && play.certainty && !isOpen && !isEarly
        ? [h('b', {}, lead(play.value, play.certainty)), gradeTag(play.certainty)]
        : isRedrawn
          ? t('With a region redrawn, there is no result for the whole board.')
          : isOpen || isEarly
            ? t('The board is still open.')
            : t('The result is not known.'),
      best.length > 0 && h('span', {class: 'grow'}),
      best.length > 0 &&
        button('line-all', t('Best: {}', best.join(', ')), () => lines.show('line-all', stones), {
          'aria-pressed': String(lines.key === 'line-all'),
          title: t('Show the best line'),
        }),
    ),
    regions.length + unsolved.length === 0 &&
      h(
        'p',
        {class: 'aside'},
        t(
          'No move here gains anything that Yose can value. Step to the endgame, or drag over a part of the board.',
        ),
      ),
    isOpen &&
      regions.length > 0 &&
      h('p', {class: 'aside'}, t('The open space is left out, and a move there may gain more.')),
    play.net_choice &&
      h(
        'p',
        {class: 'aside'},
        t('The search prefers {}, so the values may miss something there.', t(play.net_choice)),
      ),
    ...unsolved.map(region =>
      h('p', {class: 'aside'}, t('Region {} has no value: {}.', region.letter, t(region.reason))),
    ),
  ]
}

/**
 * @param {Region[]} regions
 * @param {Region | undefined} chosen
 * @param {number} coupon
 * @param {(region: Region) => void} choose
 */
export function table(regions, chosen, coupon, choose) {
  if (regions.length === 0) return null
  const row = (/** @type {Region} */ region) =>
    h(
      'tr',
      {
        class: `${region === chosen ? 'chosen' : ''} ${isWorthPlaying(region, coupon) ? '' : 'cold'}`,
        'data-region': region.letter,
        click: () => choose(region),
      },
      h(
        'td',
        {},
        h('button', {type: 'button', 'data-key': `region-${region.letter}`}, letter(region)),
      ),
      h('td', {}, h('b', {}, shown(region.temperature, region.certainty))),
      h('td', {}, shown(region.mean, region.certainty)),
      h('td', {}, kindName(region.kind)),
      h('td', {}, gradeTag(region.certainty)),
    )
  const headings = [t('Region'), t('A move gains'), t('Count'), t('Kind'), t('Grade')]
  return h(
    'table',
    {class: 'listing regions'},
    h(
      'thead',
      {},
      h(
        'tr',
        {},
        headings.map(name => h('th', {}, name)),
      ),
    ),
    h('tbody', {}, regions.map(row)),
  )
}

/**
 * @param {Region} region
 * @param {number} coupon
 * @param {Parameters<typeof line>[3]} lines
 */
export function detail(region, coupon, lines) {
  const show = (/** @type {string} */ value) => shown(value, region.certainty)
  const range = region.range?.temperature.map(value => number(value).toFixed(1))
  const facts = [
    [
      t('A move gains'),
      show(region.temperature),
      range && t('likely {} to {}', range[0], range[1]),
    ],
    [t('Count'), show(region.mean)],
    region.swing ? [t('Swing'), show(region.swing)] : [],
  ].filter(fact => fact.length > 0)
  return [
    h('h3', {class: 'row'}, letter(region), kindName(region.kind), gradeTag(region.certainty)),
    h(
      'div',
      {class: 'figures'},
      region.svg && thermograph(region.svg, coupon, region.certainty),
      h(
        'dl',
        {},
        facts.flatMap(([name, value, note]) => [
          h('dt', {}, name),
          h('dd', {}, value, note && h('small', {}, note)),
        ]),
      ),
    ),
    h(
      'div',
      {class: 'row lines'},
      line('line-B', t('Black starts'), region.lines.B, lines),
      line('line-W', t('White starts'), region.lines.W, lines),
    ),
    ['hyperactive', 'unknown'].includes(region.kos) &&
      h('p', {class: 'aside'}, t('A ko matters here, and the value is for no outside threats.')),
    h(
      'details',
      {},
      h('summary', {}, t('How to read this')),
      h(
        'p',
        {class: 'aside'},
        t(
          'The height is what a move elsewhere gains. Each wall is the result here if that colour starts, Black minus White. The walls meet at what a move here gains, above the count. An upright wall is sente.',
        ),
      ),
      h(
        'p',
        {class: 'aside'},
        t(
          'On the board a region shows what a move gains: plain if exact, with † if assumed, and with ≈ if estimated.',
        ),
        ' ',
        t('Faint stones are taken to be dead.'),
      ),
    ),
  ]
}

/** @param {string} colour */
export function mover(colour) {
  return [colourChip(colour), t('{} to move', colour === 'B' ? t('Black') : t('White'))]
}
