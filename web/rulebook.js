// A game's rules, as the server words and draws them.

import {h, picture} from './dom.js'
import {isChinese, t} from './words.js'

/** @import {Game, Section} from './types.js' */

/** The parameter that asks for rules in the page's language. */
export const language = () => `language=${isChinese() ? 'zh' : 'en'}`

/**
 * What was chosen where the sources are silent.
 * @param {Game} game
 */
export function notes(game) {
  return [
    game.reconstruction &&
      h('p', {class: 'aside'}, t('The sources leave gaps, so these rules are our reconstruction.')),
    ...game.notes.map(note => h('p', {class: 'aside'}, t(note))),
  ]
}

/** @param {Section[]} all */
export function sections(all) {
  return all.map(({heading, lines, diagrams}) =>
    h(
      'section',
      {},
      h('h3', {}, heading),
      h(
        'ul',
        {},
        lines.map(line => h('li', {}, line)),
      ),
      h(
        'div',
        {class: 'diagrams'},
        diagrams.map(({svg, caption}) =>
          h('figure', {}, picture(svg), caption && h('figcaption', {}, caption)),
        ),
      ),
    ),
  )
}
