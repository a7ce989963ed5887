// Where study and practice begin: our examples, a file, pasted text or an empty board.

import {get, post} from './api.js'
import {attempt, button, h, picture, toast} from './dom.js'
import {draft, keep, recall} from './memory.js'
import {t} from './words.js'

/** @import {Example, Link, Query, View} from './types.js' */

const MOST_BYTES = 1 << 20

/** @returns {Promise<Example[]>} */
export function examples() {
  return get('study/examples')
}

/**
 * @param {string} record
 * @param {number | null} at
 * @param {string[]} within
 * @returns {Query}
 */
export function query(record, at = null, within = []) {
  return {record, at, coupons: null, line: [], marks: {within, alive: [], dead: []}}
}

/** Makes a position the user's own, and shows it. @param {Query} own */
export function study(own) {
  keep('study', own)
  if (location.hash === '#/study/own') dispatchEvent(new HashChangeEvent('hashchange'))
  else location.hash = '#/study/own'
}

/** @param {Blob} file */
async function open(file) {
  if (file.size > MOST_BYTES) throw new Error('a record may hold at most 1 MB')
  const {record, within, notes} = await post('study/read', file)
  study(query(record, null, within))
  if (notes.length > 0) toast(notes.join('; '))
}

/** Takes a record that is dropped or pasted anywhere on the page. */
export function acceptRecords() {
  const hasFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files')
  addEventListener('dragover', event => hasFile(event) && event.preventDefault())
  addEventListener('drop', event => {
    const file = event.dataTransfer?.files[0]
    if (!file) return
    event.preventDefault()
    void attempt(() => open(file))
  })
  addEventListener('paste', ({clipboardData, target}) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return
    const file = clipboardData?.files[0] ?? new Blob([clipboardData?.getData('text') ?? ''])
    if (file.size > 0 && location.hash.startsWith('#/study')) void attempt(() => open(file))
  })
}

/** Starts a game against the coach. @param {Query} position */
export async function practiseFrom(position) {
  /** @type {{links: Link[]}} */
  const {links} = await post('practice', position)
  location.hash = `#/practise/${links[0].token}`
}

/** @param {Example} example */
function face(example) {
  return [
    h('div', {class: 'thumb'}, picture(example.svg)),
    h('h3', {}, t(example.title)),
    h('p', {}, t(example.about)),
  ]
}

/** @type {View} */
export async function shelf(main) {
  const chooser = h('input', {type: 'file', hidden: true})
  chooser.addEventListener('change', () => {
    const file = chooser.files?.[0]
    return attempt(() => file && open(file)).then(() => (chooser.value = ''))
  })
  const text = h('textarea', {
    rows: 2,
    placeholder: '(;GM[1]SZ[19]…',
    'aria-label': t('An SGF record or a diagram'),
  })
  const pasted = draft('paste', {text: ''})
  text.value = pasted.text
  text.addEventListener('input', () => (pasted.text = text.value))
  const empty = (/** @type {number} */ size) =>
    button(`empty-${size}`, `${size}×${size}`, () => study(query(`(;GM[1]SZ[${size}])`)))
  const cards = (await examples()).map(example =>
    h('a', {class: 'card', href: `#/study/${example.name}`}, face(example)),
  )
  const source = (/** @type {string} */ title, /** @type {(HTMLElement | false)[]} */ ...parts) =>
    h('div', {class: 'panel'}, h('h3', {}, title), parts)
  main.className = 'gallery'
  main.append(
    h(
      'section',
      {},
      h('h2', {}, t('What is each move worth?')),
      h(
        'p',
        {class: 'lede'},
        t(
          'Yose cuts an endgame into regions, and finds the value and the best line of each. Choose an example to see its thermographs.',
        ),
      ),
      h('div', {class: 'cards'}, cards),
    ),
    h(
      'section',
      {},
      h('h2', {}, t('Your own position')),
      h(
        'div',
        {class: 'sources'},
        source(
          t('Drop an SGF, GIB, NGF or UGF file anywhere'),
          h(
            'div',
            {class: 'row'},
            button('file', t('Choose a file'), () => chooser.click()),
            recall('study', null) !== null &&
              h('a', {href: '#/study/own'}, t('Back to the last one')),
          ),
          chooser,
        ),
        source(
          t('Paste a record'),
          h(
            'div',
            {class: 'row tight'},
            text,
            button('read', t('Open'), () => open(new Blob([text.value]))),
          ),
        ),
        source(t('Set up stones'), h('div', {class: 'row'}, [9, 13, 19].map(empty))),
      ),
    ),
  )
}

/** @type {View} */
export async function practise(main) {
  const cards = (await examples()).map(example =>
    button(example.name, face(example), () => practiseFrom(query(example.record, example.at)), {
      class: 'card',
    }),
  )
  const random = async (/** @type {string | null} */ coupons) =>
    practiseFrom({...query((await post('study/random')).record), coupons})
  main.className = 'gallery'
  main.append(
    h(
      'section',
      {},
      h('h2', {}, t('Play an endgame against Yose')),
      h(
        'p',
        {class: 'lede'},
        t(
          'After each move you are told how many points it lost, and why. Any position in Study can be practised too.',
        ),
      ),
      h(
        'div',
        {class: 'row lede'},
        button('random', t('A new problem'), () => random(null), {class: 'primary'}),
        button('random-coupons', t('A new problem with coupons'), () => random('3..0.5')),
      ),
      h('div', {class: 'cards'}, cards),
    ),
  )
}
