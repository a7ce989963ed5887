// The frame of the page, and which view an address shows.

import {button, complaint, h, refill} from './dom.js'
import {gallery} from './gallery.js'
import {keep, recall} from './memory.js'
import {play} from './play.js'
import {setup} from './setup.js'
import {acceptRecords, practise} from './sources.js'
import {study} from './study.js'
import {isChinese, switchLanguage, t} from './words.js'

/** @import {View} from './types.js' */

/** @type {Map<string, View>} */
const VIEWS = new Map([
  ['new', setup],
  ['play', play],
  ['study', study],
  ['practise', (main, signal, links) => (links ? play : practise)(main, signal, links)],
])

let visit = new AbortController()

/** @param {string} name */
function header(name) {
  const root = document.documentElement
  const dark = matchMedia('(prefers-color-scheme: dark)').matches
  root.dataset.theme = recall('theme', dark ? 'dark' : 'light')
  root.lang = isChinese() ? 'zh-Hans' : 'en'
  const section = ['study', 'practise'].includes(name) ? name : ''
  const tab = (/** @type {string} */ own, /** @type {string} */ label) =>
    h('a', {href: `#/${own}`, 'aria-current': own === section && 'page'}, label)
  const switchTheme = () => {
    keep('theme', root.dataset.theme === 'dark' ? 'light' : 'dark')
    header(name)
  }
  const language = () => {
    switchLanguage()
    return show()
  }
  refill(
    document.querySelector('header') ?? root,
    h(
      'a',
      {class: 'brand', href: '#/', 'aria-label': 'Yose'},
      h('img', {src: 'icon.svg', alt: ''}),
      h('span', {}, 'Yose'),
    ),
    h('nav', {}, tab('', t('Play')), tab('study', t('Study')), tab('practise', t('Practise'))),
    button('language', isChinese() ? 'EN' : '中文', language, {class: 'quiet'}),
    button('theme', h('i', {class: 'half'}), switchTheme, {
      class: 'quiet',
      'aria-label': t('Light or dark'),
      title: t('Light or dark'),
    }),
  )
}

async function show() {
  visit.abort()
  visit = new AbortController()
  const {signal} = visit
  const [, name = '', argument = ''] = location.hash.split('/')
  header(name)
  document.title = 'Yose'
  // A view that is slow to come fills an element that has left the page.
  const main = h('main')
  document.querySelector('main')?.replaceWith(main)
  try {
    await (VIEWS.get(name) ?? gallery)(main, signal, argument)
  } catch (error) {
    const back = h('a', {href: '#/'}, t('All games'))
    refill(main, h('section', {class: 'notice'}, h('h1', {}, complaint(error)), back))
  }
}

addEventListener('hashchange', () => {
  scrollTo(0, 0)
  return show()
})
acceptRecords()
await show()
