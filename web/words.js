// The page's two languages. English is written in place, and is the key to the Chinese.

import {keep, recall} from './memory.js'
import {CHINESE, PATTERNS} from './zh.js'

/** @import {Game} from './types.js' */

let language = recall('language', navigator.language.startsWith('zh') ? 'zh' : 'en')

export const isChinese = () => language === 'zh'

export function switchLanguage() {
  language = isChinese() ? 'en' : 'zh'
  keep('language', language)
}

/**
 * Text in the user's language, with each `{}` filled by the next value, or `{1}` by the second.
 * @param {string} english
 * @param {(string | number)[]} values
 */
export function t(english, ...values) {
  const text = isChinese() && Object.hasOwn(CHINESE, english) ? CHINESE[english] : english
  let next = 0
  return text.replace(/\{(\d?)\}/g, (all, index) => String(values[index || next++] ?? all))
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

/**
 * A message of the server's. Those that play often meets are translated.
 * @param {string} message
 * @returns {string}
 */
export function told(message) {
  if (!isChinese()) return capital(message)
  const [english, chinese] = PATTERNS.find(([own]) => own.test(message)) ?? []
  const parts = english?.exec(message)
  // A part of a message may be a message itself.
  if (parts && chinese) return chinese.replace(/\$(\d)/g, (_, index) => told(parts[index]))
  return t(message)
}

/**
 * The name of a colour, or of a seat that shares one.
 * @param {{name: string, colour: string}} seat
 */
export function seatName({name, colour}) {
  return `${t(capital(colour))} ${name.slice(1)}`.trim()
}

/** @param {Pick<Game, 'title'> & Partial<Game>} game */
export function gameTitle(game) {
  return (isChinese() && game.chinese) || t(game.title)
}

/**
 * Points as players write them.
 * @param {number} points
 */
export function amount(points) {
  return String(Math.round(points * 100) / 100).replace('-', '−')
}

/**
 * A description, less the name that it may open with.
 * @param {Game} game
 */
export function summary(game) {
  const text = t(game.description)
  return game.family === 'go' ? capital(text.replace(/^[^:]*: /, '')) : text
}

/** @param {number} time In milliseconds since 1970. */
export function dateText(time) {
  return new Date(time).toLocaleString(document.documentElement.lang, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric',
  })
}
