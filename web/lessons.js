// What the coach says of a practice game.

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
import {amount, t} from './words.js'

/** @import {Account, Lesson, State} from './types.js' */

/** @param {Lesson} lesson */
function why({reason, played, best, certainty}) {
  const name = (/** @type {Lesson['played']} */ play) =>
    play.action === 'coupon' ? t('the coupon') : t(play.action)
  const gain = (/** @type {Lesson['played']} */ play) =>
    shown(play.gain, play.kind ? certainty : null)
  if (!best || reason === 'unknown') return t('This position is too hard to judge in the time.')
  switch (reason) {
    case 'best':
      return played.kind && number(played.gain) > 0
        ? t('A move there gains {} ({}).', gain(played), kindName(played.kind))
        : ''
    case 'danger':
      return t('More is at stake than the values show: {} is urgent.', name(best))
    case 'life':
    case 'search':
      return t('{} is better.', name(best))
    case 'misjudged':
      return t('That showed only after the move: Yose had misjudged the position.')
    case 'defence':
      return t('No defence is needed there, while {} gains {}.', name(best), gain(best))
    case 'point':
      return t('The right place, but the wrong point: {} is better.', name(best))
    case 'idle':
      return t('It gains nothing, while {} gains {}.', name(best), gain(best))
    case 'sente':
      return t(
        'Your sente at {} comes first: it must be answered, so you keep the move.',
        name(best),
      )
    case 'smaller':
      return t('It gains {}, while {} gains {}.', gain(played), name(best), gain(best))
    case 'local':
      return t(
        'It is not the best point of its region, and {} is the best on the board.',
        name(best),
      )
    default:
      return t(
        'It is big enough, but the order decides who gets the last big point: {} comes first.',
        name(best),
      )
  }
}

/** @param {Lesson} lesson */
function headline({played, loss, certainty, fate, reason}) {
  const name =
    played.action === 'coupon'
      ? t('The coupon')
      : played.action === 'pass'
        ? t('The pass')
        : played.action
  if (fate) {
    const fates = {
      alive: t('The group lives.'),
      dead: t('The group dies.'),
      ko: t('It becomes a ko.'),
    }
    const result = fates[/** @type {'ko'} */ (fate)] ?? t('It becomes a seki.')
    return `${reason === 'best' ? t('{} is right.', name) : t('{} fails.', name)} ${result}`
  }
  if (loss === null) return name
  if (number(loss) > 0) return t('{} loses {}.', name, shown(loss, certainty))
  return certainty === 'estimated' ? t('{} has no clear loss.', name) : t('{} loses nothing.', name)
}

/** @param {Account} account */
function sum({first, range, certainty, lost, regained}) {
  const points = (/** @type {number} */ sum) => shown(amount(sum), certainty)
  return [
    t(
      'With best play from the start: {}',
      lead(String(first), certainty) + (range ? ` (±${range.toFixed(1)})` : ''),
    ),
    t('You lost: {}', points(lost)),
    regained > 0 && t('Yose gave back, or had misjudged: {}', points(regained)),
  ].flatMap(text => (text ? [h('p', {}, text)] : []))
}

/**
 * The whole game: its account, and each move that lost something.
 * @param {State} state
 * @param {(move: number) => unknown} study
 */
function summary({lessons, account, seat}, study) {
  const slips = (lessons ?? []).filter(([, lesson]) => number(lesson.loss ?? '0') > 0)
  const row = (/** @type {[number, Lesson]} */ [move, lesson]) =>
    h(
      'li',
      {class: 'row tight'},
      h(
        'span',
        {class: 'grow'},
        colourChip(seat ?? 'B'),
        h('strong', {}, headline(lesson)),
        ' ',
        why(lesson),
      ),
      button(`study-${move}`, t('Study'), () => study(move - 1)),
    )
  const all = lessons?.length ?? 0
  return h(
    'div',
    {class: `lesson summary ${slips.length > 0 ? 'loss' : ''}`},
    h('b', {}, t('Moves that lost nothing: {} of {}', all - slips.length, all)),
    account && sum(account),
    slips.length > 0 && h('ul', {}, slips.map(row)),
  )
}

/**
 * The latest lesson in full, and the account; at the end, the summary.
 * @param {State} state
 * @param {(move: number) => unknown} study Opens the position before a move.
 */
export function coach(state, study) {
  const [latest, {account}] = [state.lessons?.at(-1), state]
  if (state.phase === 'over' && !state.problem) return summary(state, study)
  if (!latest) return account && h('div', {class: 'aside'}, sum(account)[0])
  const [move, lesson] = latest
  const isLoss = number(lesson.loss ?? '0') > 0 || lesson.reason === 'life'
  const range = isLoss && lesson.range?.map(points => points.toFixed(1))
  return h(
    'div',
    {class: `lesson ${isLoss ? 'loss' : ''}`, 'aria-live': 'polite'},
    h(
      'p',
      {class: 'row'},
      h('b', {}, headline(lesson)),
      lesson.certainty && gradeTag(lesson.certainty),
      range && h('small', {}, t('likely {} to {}', range[0], range[1])),
    ),
    h('p', {}, why(lesson)),
    isLoss &&
      lesson.line.length > 0 &&
      h('p', {class: 'row'}, h('small', {}, t('Best play')), sequence(lesson.line)),
    isLoss &&
      lesson.svg &&
      h(
        'details',
        {},
        h('summary', {}, t('Thermograph')),
        thermograph(lesson.svg, 0, lesson.certainty),
      ),
    h(
      'div',
      {class: 'row tight'},
      h('small', {class: 'grow'}, account && sum(account)),
      button('study', t('Study this move'), () => study(move - 1)),
    ),
  )
}
