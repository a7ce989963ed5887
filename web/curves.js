// A game's temperature, score and losses under the board. A click on a chart goes to that move.

import {stream} from './api.js'
import {attempt, button, complaint, h, refill} from './dom.js'
import {chart} from './values.js'
import {t} from './words.js'

/** @import {Review} from './types.js' */

export class Curves {
  #tabs = h('div', {class: 'row'})
  #plot = h('div', {class: 'plot'})
  element = h('section', {class: 'panel curves'}, this.#tabs, this.#plot)
  /** @type {Review | null} */
  review = null
  /** @type {string[]} */
  #charts = []
  #shown = 0
  #move = 0
  #fault = ''
  /** @type {AbortController | null} */
  #work = null

  /**
   * @param {string} record
   * @param {(move: number) => unknown} go
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(record, go, changed, signal) {
    this.record = record
    this.changed = changed
    signal.addEventListener('abort', () => this.#work?.abort())
    this.#plot.addEventListener('click', ({target}) => {
      const move =
        target instanceof Element && target.closest('[data-move]')?.getAttribute('data-move')
      if (move) void attempt(() => go(Number(move)))
    })
  }

  async run() {
    const {signal} = (this.#work = new AbortController())
    this.#fault = ''
    this.#draw()
    try {
      for await (const line of stream('study/review', {record: this.record}, signal)) {
        this.review = line.review
        this.#charts = line.charts
        this.#draw()
        this.changed()
      }
    } catch (error) {
      this.#fault = complaint(error)
    }
    this.#work = null
    this.#draw()
  }

  /** @param {number} move */
  point(move) {
    this.#move = move
    this.#plot.querySelector('.now')?.classList.remove('now')
    const strip = this.#plot.querySelector(`[data-move="${move}"]`)
    strip?.classList.add('now')
    // On a phone the chart is wider than its frame.
    const {left, width} = this.#plot.getBoundingClientRect()
    const x = strip?.getBoundingClientRect().left ?? left
    if (x < left || x > left + width) this.#plot.scrollLeft += x - left - width / 2
  }

  #draw() {
    const names = [t('Temperature'), t('Score'), t('Points lost')]
    const tabs = names.map((name, index) => {
      const choose = () => {
        this.#shown = index
        this.#draw()
      }
      return button(`chart-${index}`, name, choose, {'aria-pressed': String(index === this.#shown)})
    })
    const [done, all] = [this.review?.moves.length ?? 0, this.review?.length ?? Infinity]
    const progress = this.review && done < all ? t('{} of {} moves', done, all) : t('estimated')
    this.element.classList.toggle('progress', this.#work !== null)
    refill(
      this.#tabs,
      h('span', {class: 'switch'}, tabs),
      h('small', {class: this.#fault ? 'fault grow' : 'grow'}, this.#fault || progress),
      this.#work
        ? button('curves', t('Cancel'), () => this.#work?.abort())
        : done < all && button('curves', t('Go on'), () => void attempt(() => this.run())),
    )
    const svg = this.#charts[this.#shown]
    refill(this.#plot, svg && chart(svg, names[this.#shown]))
    this.point(this.#move)
  }
}
