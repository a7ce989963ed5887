// Endgame values in words and pictures, for study and for practice.

import {chip, h, picture, s} from './dom.js'
import {amount, t} from './words.js'

/** @import {Grade, Step} from './types.js' */

/** @type {Record<string, string | undefined>} */
const KINDS = {'sente-B': "Black's sente", 'sente-W': "White's sente"}

/** @param {string} value A fraction or a decimal. */
export function number(value) {
  const [over, under = 1] = value.split('/').map(Number)
  return over / under
}

/**
 * A value as the server wrote it. An estimate is marked as one.
 * @param {string} value
 * @param {Grade | null} grade
 */
export function shown(value, grade) {
  return grade === 'estimated'
    ? `≈${number(value).toFixed(1).replace('-', '−')}`
    : value.replace('-', '−')
}

/** @param {string} value Black's lead. @param {Grade | null} grade */
export function lead(value, grade) {
  const margin = shown(value.replace('-', ''), grade)
  if (number(value) === 0) return grade === 'estimated' ? t('About even') : t('A draw')
  return t('{} by {}', number(value) > 0 ? t('Black') : t('White'), margin)
}

/** @param {string} kind */
export function kindName(kind) {
  return t(KINDS[kind] ?? kind)
}

/** @param {Grade} grade */
export function gradeTag(grade) {
  const meanings = {
    exact: t('Proved.'),
    assumed: t('Exact if the surrounding stones live and there are no ko threats.'),
    estimated: t('From a partial search; it may be wrong.'),
  }
  return h('span', {class: `tag ${grade}`, title: meanings[grade]}, t(grade))
}

/** @param {string} letter */
export function colourChip(letter) {
  return chip(letter === 'B' ? 'black' : 'white')
}

/** @param {Step[]} steps */
export function sequence(steps) {
  return steps.map(({colour, action}) => h('span', {class: 'step'}, colourChip(colour), t(action)))
}

/**
 * A chart of the server's, with its words in the user's language.
 * @param {string} svg
 * @param {string} label
 */
export function chart(svg, label) {
  const drawing = picture(svg)
  for (const text of drawing.querySelectorAll('text:not(:has(*)), tspan')) {
    text.textContent = t(text.textContent ?? '')
  }
  drawing.removeAttribute('aria-hidden')
  drawing.setAttribute('aria-label', label)
  return drawing
}

/**
 * @param {string} svg
 * @param {number} tax Where to draw the top coupon.
 * @param {Grade | null} grade
 */
export function thermograph(svg, tax, grade) {
  const drawing = chart(svg, t('Thermograph'))
  drawing.classList.add('thermograph')
  for (const label of grade === 'estimated' ? drawing.querySelectorAll('text') : []) {
    const value = number(label.textContent?.replace('≈', '') || 'none')
    if (value) label.textContent = value.toFixed(1)
  }
  // The room for a title is not needed here.
  drawing.setAttribute('viewBox', '0 26 360 254')
  const [left, right, top, floor, scale] = (drawing.dataset.axes ?? '').split(' ').map(Number)
  const y = floor - tax * scale
  if (tax > 0 && y >= top) {
    const label = s(
      'text',
      {x: right, y: y - 4, 'text-anchor': 'end'},
      `${t('coupon')} ${amount(tax)}`,
    )
    drawing.append(s('g', {class: 'tax'}, s('path', {d: `M${left} ${y}H${right}`}), label))
  }
  return drawing
}

/** @param {string} result Of life and death. */
export function fateName(result) {
  return {alive: t('alive'), dead: t('dead'), seki: t('seki'), ko: t('ko')}[result] ?? result
}
