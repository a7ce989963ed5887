// The offer of a stronger net, which stands above the gallery until it is taken or declined.

import {get} from './api.js'
import {button, h, refill} from './dom.js'
import {Job} from './job.js'
import {keep, recall} from './memory.js'
import {t} from './words.js'

/** @import {NetOffer} from './types.js' */

/** @param {AbortSignal} signal */
export async function strongerNet(signal) {
  const section = h('section', {class: 'panel offer'})
  /** @type {NetOffer | null} */
  const offer = recall('declined-net', false) ? null : (await get('net', signal)).offer
  if (!offer) return section
  let isInUse = false
  const take = (/** @type {{percent?: number, name?: string}} */ line) => {
    job.note = t('Fetching the net: {}%', line.percent ?? 100)
    isInUse = line.name !== undefined
  }
  const fetchIt = () => {
    void job.run({}, 0)
    take({percent: 0})
    draw()
  }
  const decline = () => {
    keep('declined-net', true)
    section.remove()
  }
  const label = t('Fetch {} ({} MB)', offer.name, Math.round(offer.bytes / 1e6))
  const draw = () =>
    refill(
      section,
      isInUse
        ? h('p', {}, t('Yose now uses {}, here and in every command.', offer.name))
        : job.status('fetch-net', fetchIt) ||
            h(
              'div',
              {class: 'row'},
              h(
                'p',
                {class: 'grow'},
                t('A far stronger net is one command away: '),
                h('code', {}, 'yose net get'),
                h('br'),
                h('small', {}, t('It is KataGo’s, under a free licence like MIT’s.')),
              ),
              offer.may_fetch && button('fetch-net', label, fetchIt),
              button('decline-net', t('No, thanks'), decline, {class: 'quiet'}),
            ),
    )
  const job = new Job('net', take, draw, signal)
  draw()
  return section
}
