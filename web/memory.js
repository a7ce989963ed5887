// What this browser remembers: preferences, and the links of its games and studies. The server lists no games,
// since whoever has a link has its seat.

/** @import {Remembered} from './types.js' */

const PREFIX = 'yose.1.'

/** Stands in where the browser refuses storage. */
const fallback = new Map()

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return fallback.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? '') ?? otherwise
  } catch {
    return otherwise
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value))
    fallback.delete(key)
  } catch {
    fallback.set(key, value)
  }
}

/** @param {string} key */
export function drop(key) {
  fallback.delete(key)
  try {
    localStorage.removeItem(PREFIX + key)
  } catch {
    // Then it was never kept there.
  }
}

/** @type {Map<string, any>} */
const drafts = new Map()
addEventListener('hashchange', () => drafts.clear())

/**
 * What has been entered in a form. It lasts while the address does, and so through a change of
 * language.
 * @template {object} T
 * @param {string} key
 * @param {T} blank
 * @returns {T}
 */
export function draft(key, blank) {
  if (!drafts.has(key)) drafts.set(key, blank)
  return drafts.get(key)
}

/** The latest first. */
export function rememberedGames() {
  return recall('games', /** @type {Remembered[]} */ ([]))
}

/** @param {string[]} tokens */
export function rememberedGame(tokens) {
  return rememberedGames().find(game => game.tokens[0] === tokens[0])
}

/** @param {string[]} tokens */
export function forgetGame(tokens) {
  keep(
    'games',
    rememberedGames().filter(game => game.tokens[0] !== tokens[0]),
  )
}

/** @param {Omit<Remembered, 'when'>} game */
export function rememberGame(game) {
  const others = rememberedGames().filter(other => other.tokens[0] !== game.tokens[0])
  keep('games', [{...game, when: Date.now()}, ...others])
}

/** Under each study's token, the user's place in its tree. */
export function rememberedStudies() {
  return recall('studies', /** @type {Record<string, number | null | undefined>} */ ({}))
}

/** @param {string} token @param {number | null | undefined} place With none, the study is forgotten. */
export function rememberStudy(token, place) {
  keep('studies', {...rememberedStudies(), [token]: place})
}
