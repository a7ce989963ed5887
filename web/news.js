// The referee's notation, put into words.

import {amount, capital, isChinese, t} from './words.js'

/** @import {News, State} from './types.js' */

/** @type {Record<string, string | undefined>} Why the referee has refused a stone. */
const REFUSALS = {
  occupied: 'the point is occupied',
  suicide: 'the stone would have no liberty',
  ko: 'it would repeat a position',
  illegal: 'the referee gives no reason',
}
/** @type {Record<string, string | undefined>} */
const SIMPLE = {
  pass: 'Pass',
  resign: 'Resigns',
  resume: 'Plays on',
  card: 'Chooses a card',
  die: 'Chooses the die',
  discard: 'Gives up the card',
  stop: 'Places no more',
  base: 'Picks a secret base',
  bid: 'Bids in secret',
  hidden: 'Plays a hidden stone',
  played: 'Plays a stone',
  refused: 'Tries a move that is refused',
  'true:?': 'Chooses the true general in secret',
}
/** @type {Record<string, string | undefined>} */
const WITH_OBJECT = {
  base: 'Base at {}',
  bid: 'Bids {}',
  hidden: 'Hidden stone at {}',
  scan: 'Scans {}',
  remove: 'Removes the stone at {}',
}

/** @param {(string | false | undefined | null)[]} parts */
const clauses = parts => parts.filter(Boolean).join(isChinese() ? '；' : '; ')
/** @param {string} points With commas. */
const list = points => points.replaceAll(',', isChinese() ? '、' : ', ')
/** @param {string} letter */
const colour = letter => (letter === 'B' ? t('Black') : t('White'))

/** Whether a game is shown as Chinese records of xiangqi have it. @param {State} state */
export function hasChineseNotation({game}) {
  return isChinese() && game.endsWith('xiangqi')
}

/** @param {string} name */
export function cardName(name) {
  return name === 'knight' ? t("knight's move") : t(name).replaceAll('-', ' ')
}

/** @param {string[]} names Of pieces. */
function pieceList(names) {
  const counted = [...new Set(names)].map(name => {
    const count = names.filter(own => own === name).length
    return count > 1 ? `${t(name)} ×${count}` : t(name)
  })
  return list(counted.join())
}

/** @param {News} line A die, a card or a lot. */
function ofChance({text, face, taken, wasted}) {
  if (face) {
    return face % 2
      ? t(
          'The die shows {}, which is odd: the {} is lost, and the same player moves again',
          face,
          pieceList(taken ?? []),
        )
      : clauses([
          t('The die shows {}, which is even: the move is made', face),
          taken && t('takes {}', pieceList(taken)),
        ])
  }
  if (text === 'B' || text === 'W') return t('The lot gives {} the first move', colour(text))
  if (text === '6') return t('The die shows 6, which loses the turn')
  if (Number(text)) return t('The die shows {}', text)
  const loss =
    text === 'remove-three'
      ? t('there is nothing to remove, so the turn is lost')
      : t('it fits nowhere, so the turn is lost')
  return clauses([t('Card: {}', cardName(text)), wasted && loss])
}

/** @param {News} line A ply of a board game. */
function ofPiece({text, piece = 'piece', taken, turned, swap, chinese}) {
  const [ply, unmasked] = text.split(' ')
  const [, from, to, tag] = /^([a-p]\d+)([a-p]\d+)(.*)$/.exec(ply) ?? []
  const [, verb, point] = /^(x|true:|[A-Z]?@)([a-p]\d+)$/.exec(ply) ?? []
  if (verb === 'x') return t('Removes the piece at {}', point)
  if (verb === 'true:') return t('Chooses {} as the true general', point)
  if (!from && !verb) return null
  const name = piece === 'piece' ? '' : capital(t(piece))
  const promoted = {q: 'queen', r: 'rook', b: 'bishop', n: 'knight'}[tag ?? '']
  const placed = name ? t('{} placed at {}', name, point) : t('Places a piece at {}', point)
  return clauses([
    verb ? placed : (isChinese() && chinese) || `${name} ${from}–${to}`.trim(),
    tag?.startsWith('/') && t('{} steps', tag.slice(1)),
    unmasked === 'true' && t('takes the true general'),
    unmasked === 'double' && t('takes the double'),
    !unmasked && taken && t('takes {}', pieceList(taken)),
    turned ? t('turns {}', turned) : null,
    swap && t('changes places'),
    promoted && t('becomes a {}', t(promoted)),
  ])
}

/**
 * What has come to light with a step of Batoo.
 * @param {string} verb
 * @param {string} shown
 */
function ofShown(verb, shown) {
  if (verb === 'base') return t('your opponent’s bases: {}', list(shown))
  if (verb === 'bid') return t('your opponent’s bid: {}', shown)
  return t('hidden stone revealed: {}', list(shown))
}

/** @param {News} line A try in a game of Go. */
function ofStone({text, refusal}) {
  const part = (/** @type {string} */ word) => new RegExp(` ${word} (\\S+)`).exec(text)?.[1]
  const [shown, captured, atari] = ['shown', 'captured', 'atari'].map(part)
  const action = text
    .replace(/ (shown|captured|atari) \S+/g, '')
    .replace(/ (played|refused|occupied|suicide|ko|illegal)$/, '')
  const [verb, object] = action.split(' ')
  const deed = object ? t(WITH_OBJECT[verb] ?? action, object) : t(SIMPLE[verb] ?? verb)
  const why = refusal && t(REFUSALS[refusal] ?? refusal)
  const refused =
    verb === 'refused' ? t('Refused: {}', why ?? '') : t('{} is refused: {}', deed, why ?? '')
  return clauses([
    why ? refused : deed,
    captured && t('captures {}', list(captured)),
    atari && t('atari on {}', list(atari.split(',').map(colour).join())),
    shown && ofShown(verb, shown),
  ])
}

/** @param {News} line */
export function spoken(line) {
  if (line.coupon !== null) return t('Takes the coupon {}', amount(line.coupon))
  if (line.seat === 'chance') return ofChance(line)
  return ofPiece(line) ?? ofStone(line)
}
