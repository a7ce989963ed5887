// How a game or a match has ended, in words.

import {h} from './dom.js'
import {amount, capital, t} from './words.js'

/** @import {Seat, State} from './types.js' */

/** @type {Record<string, string | undefined>} In each, `{0}` has won and `{1}` has lost. */
const REASONS = {
  count: 'The points were counted.',
  time: '{1} ran out of time.',
  resignation: '{1} resigned.',
  'illegal moves': '{1} tried too many illegal moves.',
  capture: '{0} has captured enough stones.',
  captures: 'Both passed, and the captures were counted.',
  'nothing left to gain': 'No move gains anything more.',
  'broken off': 'The practice was broken off. This is the result with best play from here.',
  mate: '{1} is checkmated.',
  'no move': '{1} has no legal move.',
  'perpetual check': '{1} gave perpetual check.',
  'perpetual chase': '{1} chased a piece perpetually.',
  repetition: 'The same position arose for the third time.',
  'move limit': 'Too many moves went by without a capture.',
  deadline: '{0} has held out until the deadline.',
  'facing generals': 'A pass left the generals facing (bikjang), so the pieces were counted.',
  'two passes': 'Both passed, so the pieces were counted.',
  'royal lost': '{1} has lost the general.',
  'true general lost': '{1} has lost the true general.',
  'too few pieces': '{1} has too few pieces left.',
  'goal reached': '{0} has reached the goal.',
  'all in the goal': 'Every piece that {0} has stands in the goal.',
  'capture in the goal': '{0} has captured a piece in the goal.',
  shape: '{0} has made a winning shape.',
}

/** @param {Seat[]} seats */
function sides(seats) {
  return [...new Set(seats.map(seat => t(capital(seat.colour))))].join(' + ')
}

/**
 * Who wins, or in a count who leads.
 * @param {State} state
 */
export function verdict({result, seats, phase, pieces, problem}) {
  if (!result) return ''
  if (problem) return result.winners.includes('B') ? t('Solved') : t('Not solved')
  const names = sides(seats.filter(seat => result.winners.includes(seat.name)))
  const about = result.certainty === 'estimated' ? '≈' : ''
  const margin =
    result.score && Number(result.text.split('+')[1]) && about + amount(Math.abs(result.score))
  if (phase === 'count') return margin ? t('{} leads by {}', names, margin) : t('The count is even')
  if (!names) return t('A draw')
  if (!margin) return t('{} wins', names)
  return pieces ? t('{} wins on points, by {}', names, margin) : t('{} wins by {}', names, margin)
}

/**
 * Why the game has ended so.
 * @param {State} state
 */
export function reason({result, seats, problem}) {
  if (!result || problem) return ''
  const hasWon = (/** @type {Seat} */ seat) => result.winners.includes(seat.name)
  // Where having no move draws or counts, the one without it need not be the loser.
  if (result.reason === 'no move' && (result.score !== 0 || !seats.some(hasWon)))
    return t('The player to move has no legal move.')
  const names = [sides(seats.filter(hasWon)), sides(seats.filter(seat => !hasWon(seat)))]
  return t(REASONS[result.reason] ?? capital(result.reason), ...names)
}

/**
 * How a match of Coupon Go stands.
 * @param {State} state
 */
export function match({first_game: first, match: end, seats}) {
  if (first === null && !end) return null
  const before = first
    ? t(
        'The player who now has {} won the first game by {}.',
        first < 0 ? t('Black') : t('White'),
        amount(Math.abs(first)),
      )
    : first === 0 && t('The first game was a draw.')
  const winner = sides(seats.filter(seat => end?.winners.includes(seat.name)))
  const after = end?.score
    ? t('{} wins the match by {}.', winner, amount(Math.abs(end.score)))
    : winner
      ? t('{} wins the match, as this game was not played to its count.', winner)
      : t('The match is drawn.')
  return h('p', {class: 'match'}, before, ' ', end && h('b', {}, after))
}
