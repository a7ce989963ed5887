// The first view: games in progress, and every game of the catalogue.

import {Refusal, catalogue, send} from './api.js'
import {button, h, picture, refill} from './dom.js'
import {forgetGame, rememberedGames} from './memory.js'
import {strongerNet} from './stronger.js'
import {dateText, gameTitle, isChinese, summary, t} from './words.js'

/** @import {Game, Remembered, View} from './types.js' */

const SHOWN_AT_FIRST = 4

/** @param {Game} game */
function card(game) {
  return h(
    'a',
    {class: 'card', href: `#/new/${encodeURIComponent(game.name)}`, 'data-game': game.name},
    h('div', {class: 'thumb'}, picture(game.svg)),
    h(
      'h3',
      {},
      gameTitle(game),
      !isChinese() && game.chinese && h('small', {lang: 'zh'}, game.chinese),
    ),
    h('p', {}, summary(game)),
    game.reconstruction && h('span', {class: 'tag'}, t('Our reconstruction')),
  )
}

/**
 * @param {Remembered} game
 * @param {Game[]} games
 * @param {() => void} redraw
 */
function row(game, games, redraw) {
  const remove = async () => {
    const question = game.over ? t('Remove this game for good?') : t('Remove this unfinished game?')
    if ((game.over || game.moves > 0) && !confirm(question)) return
    for (const token of game.tokens) {
      await send('DELETE', `seats/${token}`).catch(error => {
        if (!(error instanceof Refusal)) throw error
      })
    }
    forgetGame(game.tokens)
    redraw()
  }
  return h(
    'li',
    {},
    h(
      'a',
      {href: `#/play/${game.tokens.join('+')}`},
      h('b', {}, gameTitle(games.find(own => own.name === game.game) ?? game)),
      h(
        'small',
        {},
        `${game.over ? t('Finished') : t('Move {}', game.moves)} · ${dateText(game.when)}`,
      ),
    ),
    button('remove', '×', remove, {class: 'quiet', 'aria-label': t('Remove'), title: t('Remove')}),
  )
}

/** @type {View} */
export async function gallery(main, signal) {
  const [games, offer] = await Promise.all([catalogue(), strongerNet(signal)])
  const own = h('section')
  const list = (most = SHOWN_AT_FIRST) => {
    const all = rememberedGames()
    const rows = all.slice(0, most).map(game => row(game, games, () => list(most)))
    refill(
      own,
      all.length > 0 && [h('h2', {}, t('Your games')), h('ul', {class: 'recent'}, rows)],
      all.length > most &&
        button('more', t('Show all {}', all.length), () => list(Infinity), {class: 'quiet'}),
    )
  }
  list()
  const family = (/** @type {string} */ name, /** @type {string} */ heading) =>
    h(
      'section',
      {},
      h('h2', {}, heading),
      h('div', {class: 'cards'}, games.filter(game => game.family === name).map(card)),
    )
  main.className = 'gallery'
  main.append(
    offer,
    own,
    family('go', t('Go and its variants')),
    family('board', t('Xiangqi and the folk games')),
  )
}
