// Whether the group of a stone lives, whoever plays first.

import {button, h} from './dom.js'
import {line} from './findings.js'
import {Job} from './job.js'
import {fateName, gradeTag} from './values.js'
import {t} from './words.js'

/** @import {Board} from './board.js' */
/** @import {Study} from './study.js' */
/** @import {Group, Outcome} from './types.js' */

export class Life {
  /** @type {Group | null} */
  group = null
  #point = ''

  /** @param {Study} study */
  constructor(study) {
    this.study = study
    const take = (/** @type {{group: Group}} */ found) => (this.group = found.group)
    this.job = new Job('study/life', take, () => study.drawPanel(), study.signal)
  }

  /** @param {string} point */
  ask(point) {
    // The server has few searches to give.
    this.study.live.job.stop()
    this.group = null
    this.#point = point
    void this.job.run({...this.study.query(), group: point}, 0)
  }

  stop() {
    this.job.stop()
    this.group = null
    this.#point = ''
  }

  /** @param {Board} board */
  marks(board) {
    return this.group?.stones.map(point => board.circle(point, 6, 'asked')) ?? []
  }

  panel() {
    const {group, study} = this
    if (!this.#point) return null
    const close = () => {
      this.stop()
      study.show('', [])
    }
    const lines = {key: study.shown.key, show: study.show.bind(study)}
    const way = (/** @type {string} */ first, /** @type {Outcome} */ outcome) => {
      const label = `${first === 'B' ? t('Black starts') : t('White starts')}: ${fateName(outcome.result)}`
      return line(`life-${first}`, label, outcome.steps, lines) || h('p', {}, label)
    }
    const isSettled = group?.attacker_first.result === group?.defender_first.result
    return h(
      'section',
      {class: 'panel life', 'aria-live': 'polite'},
      h(
        'p',
        {class: 'verdict'},
        h(
          'b',
          {},
          t('The group at {}', this.#point),
          group && `: ${isSettled ? fateName(group.attacker_first.result) : t('unsettled')}`,
        ),
        group && gradeTag(group.certainty),
        h('span', {class: 'grow'}),
        button('close-life', '×', close, {class: 'quiet', 'aria-label': t('Close')}),
      ),
      group && [
        way(group.colour === 'B' ? 'W' : 'B', group.attacker_first),
        way(group.colour, group.defender_first),
      ],
      this.job.status('life', () => this.ask(this.#point)),
    )
  }
}
