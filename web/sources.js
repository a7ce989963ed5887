// Where study and practice begin: the kept studies, our examples, a file, pasted text or an empty board.

import {get, post, send} from './api.js'
import {attempt, button, h, picture, refill, toast} from './dom.js'
import {draft, drop, recall, rememberStudy, rememberedStudies} from './memory.js'
import {Notebook} from './notebook.js'
import {Saver} from './saving.js'
import {continueGame} from './setup.js'
import {Grid, nodeAfter, parse, queryOf, write} from './tree.js'
import {dateText, t} from './words.js'

/** @import {Example, Link, Query, View} from './types.js' */

const MOST_BYTES = 1 << 20

/** @returns {Promise<Example[]>} */
function examples() {
  return get('study/examples')
}

/** @param {Saver} saver */
async function notebookOf(saver) {
  const {size} = await post('study/position', queryOf(parse(saver.record), new Grid([0, 0])))
  return new Notebook(saver, new Grid(size))
}

/**
 * Keeps a record as a new study, and shows it.
 * @param {Blob} file
 * @param {{name?: string, at?: number | null}} about Its name, and the moves to play; by default all.
 */
export async function study(file, {name = '', at = null} = {}) {
  if (file.size > MOST_BYTES) throw new Error('a record may hold at most 1 MB')
  const {game, record, within, notes} = await post('study/read', file)
  if (game === 'xiangqi') return continueGame(game, record)
  const root = parse(record)
  const node = nodeAfter(root.line(true), at ?? Infinity)
  if (within.length > 0 && at === null) node.correct({within})
  const players = ['PB', 'PW'].flatMap(colour => root.values(colour)).filter(own => own.trim())
  const names = [name, root.values('GN')[0], players.join(' – '), t('Your own position')]
  const title = names.find(own => own?.trim()) ?? ''
  const {token} = await post('studies', {
    name: [...title].slice(0, 100).join(''),
    record: write(root),
  })
  rememberStudy(token, root.all().indexOf(node))
  if (location.hash === `#/study/${token}`) dispatchEvent(new HashChangeEvent('hashchange'))
  else location.hash = `#/study/${token}`
  if (notes.length > 0) toast(notes.join('; '))
}

/** @param {Blob} file */
function open(file) {
  return study(file, {name: file instanceof File ? file.name.replace(/(\.\w+)?(\.gz)?$/, '') : ''})
}

/** The one position that the first release kept in the browser, as a study. */
async function adoptOwn() {
  const own = recall('study', /** @type {Required<Query> | null} */ (null))
  if (!own) return null
  const {record} = await post('study/read', new Blob([own.record]))
  const saver = new Saver({token: '', name: t('Your own position'), version: 0}, record)
  const notebook = await notebookOf(saver)
  notebook.go(nodeAfter(notebook.root.line(true), own.at ?? Infinity))
  notebook.correct({coupons: own.coupons})
  for (const step of own.line) {
    const [verb, object] = step.split(' ')
    const query = queryOf(notebook.node, notebook.grid)
    if (verb === 'turn') notebook.giveTurn(object)
    else if (object) notebook.put(object, verb)
    else notebook.play([{colour: (await post('study/position', query)).to_move, action: step}])
  }
  notebook.correct(own.marks)
  await saver.rename(saver.heading.name)
  rememberStudy(saver.heading.token, notebook.place)
  drop('study')
  return notebook
}

/** What an address names: a study by its token, or an example. @param {string} name */
export async function openNotebook(name) {
  if (name === 'own') {
    const notebook = await adoptOwn()
    return notebook && {notebook, isEndgame: true}
  }
  const example = !/^[0-9a-f]{32}$/.test(name) && (await examples()).find(own => own.name === name)
  const heading = {token: '', name: t(example ? example.title : ''), version: 0}
  const notebook = await notebookOf(
    example ? new Saver(heading, example.record) : await Saver.open(name),
  )
  const [{root}, place] = [notebook, rememberedStudies()[name] ?? Infinity]
  notebook.go(root.all()[place] ?? nodeAfter(root.line(true), example ? example.at : Infinity))
  // A position that is set up with both colours is a problem.
  return {notebook, isEndgame: Boolean(example) || root.values('AW').length > 0}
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

/** Starts a game against the coach. @param {Partial<Query> | 'life'} position Or a new problem of life and death. */
export async function practiseFrom(position) {
  /** @type {{links: Link[]}} */
  const {links} = await (position === 'life' ? post('practice/life') : post('practice', position))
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

/** The studies that this browser may see. */
async function kept() {
  await attempt(adoptOwn)
  const section = h('section')
  const list = async () => {
    /** @type {{token: string, name: string, changed: number}[]} */
    const all = await post('studies/list', {tokens: Object.keys(rememberedStudies())})
    const rows = all.map(({token, name, changed}) => {
      const remove = async () => {
        if (!confirm(t('Remove “{}” for good?', name))) return
        await send('DELETE', `studies/${token}`)
        rememberStudy(token, undefined)
        await list()
      }
      return h(
        'li',
        {},
        h(
          'a',
          {href: `#/study/${token}`},
          h('b', {}, name),
          h('small', {}, dateText(1000 * changed)),
        ),
        button('remove', '×', remove, {
          class: 'quiet',
          'aria-label': t('Remove'),
          title: t('Remove'),
        }),
      )
    })
    refill(
      section,
      rows.length > 0 && [h('h2', {}, t('Your studies')), h('ul', {class: 'recent'}, rows)],
    )
  }
  await list()
  return section
}

/** @type {View} */
export async function sources(main) {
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
    button(`empty-${size}`, `${size}×${size}`, () =>
      study(new Blob([`(;FF[4]GM[1]SZ[${size}])`]), {name: `${size}×${size}`}),
    )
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
      h('h2', {}, t('Review a game, or study a position')),
      h(
        'div',
        {class: 'sources'},
        source(
          t('Drop an SGF, GIB, NGF or UGF file anywhere'),
          h(
            'div',
            {class: 'row'},
            button('file', t('Choose a file'), () => chooser.click()),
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
    await kept(),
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
  )
}

/** @type {View} */
export async function practise(main) {
  const cards = (await examples()).map(example =>
    button(
      example.name,
      face(example),
      () => practiseFrom({record: example.record, at: example.at}),
      {
        class: 'card',
      },
    ),
  )
  const random = async (/** @type {string | null} */ coupons) =>
    practiseFrom({record: (await post('study/random')).record, coupons})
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
        button('life', t('Life and death'), () => practiseFrom('life')),
      ),
      h('div', {class: 'cards'}, cards),
    ),
  )
}
