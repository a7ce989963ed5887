// What the coach says of a practice game.

import {button, h} from './dom.js'
import {gradeTag, kindName, number, sequence, shown, thermograph} from './values.js'
import {amount, t} from './words.js'

/** @import {Lesson} from './types.js' */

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
      return t('A group seems to be at stake, and a search prefers {}.', name(best))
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
function headline({played, loss, certainty}) {
  const name =
    played.action === 'coupon'
      ? t('The coupon')
      : played.action === 'pass'
        ? t('The pass')
        : played.action
  if (loss === null) return name
  return number(loss) === 0
    ? t('{} loses nothing.', name)
    : t('{} loses {}.', name, shown(loss, certainty))
}

/**
 * The latest lesson in full, and the total.
 * @param {[number, Lesson][]} lessons
 * @param {(move: number) => unknown} study Opens the position before a move.
 */
export function coach(lessons, study) {
  const latest = lessons.at(-1)
  if (!latest) return null
  const [move, lesson] = latest
  const isLoss = number(lesson.loss ?? '0') > 0
  const total = lessons.reduce((sum, [, own]) => sum + number(own.loss ?? '0'), 0)
  const isRough = lessons.some(
    ([, own]) => own.certainty !== 'exact' && own.certainty !== 'assumed',
  )
  return h(
    'div',
    {class: `lesson ${isLoss ? 'loss' : ''}`, 'aria-live': 'polite'},
    h(
      'p',
      {class: 'row'},
      h('b', {}, headline(lesson)),
      lesson.certainty && gradeTag(lesson.certainty),
    ),
    h('p', {}, why(lesson)),
    isLoss && h('p', {class: 'row'}, h('small', {}, t('Best play')), sequence(lesson.line)),
    isLoss &&
      lesson.svg &&
      h(
        'details',
        {},
        h('summary', {}, t('Thermograph')),
        thermograph(lesson.svg, 0, lesson.certainty),
      ),
    h(
      'p',
      {class: 'row'},
      h('small', {class: 'grow'}, t('Lost so far: {}', (isRough ? '≈' : '') + amount(total))),
      button('study', t('Study this move'), () => study(move - 1)),
    ),
  )
}
