// A long piece of the server's work, whose lines come as it goes, and which can be called off.

import {stream} from './api.js'
import {button, complaint, h} from './dom.js'
import {t} from './words.js'

export class Job {
  /** What to say of it: how far it has got, or why it has stopped. */
  note = ''
  isCancelled = false
  /** @type {AbortController | null} */
  #work = null

  /** @param {string} path @param {(line: any) => void} take @param {() => void} changed @param {AbortSignal} signal */
  constructor(path, take, changed, signal) {
    this.path = path
    this.take = take
    this.changed = changed
    this.signal = signal
    signal.addEventListener('abort', () => this.stop())
  }

  get isRunning() {
    return this.#work !== null
  }

  stop() {
    this.#work?.abort()
    this.#work = null
    this.note = ''
  }

  /** @param {unknown} body @param {number} pause The milliseconds in which another may take its place for nothing. */
  async run(body, pause = 150) {
    this.stop()
    if (this.signal.aborted) return
    const work = (this.#work = new AbortController())
    this.note = t('Analysing…')
    this.isCancelled = false
    this.changed()
    let note = ''
    try {
      await new Promise(resolve => setTimeout(resolve, pause))
      for await (const line of stream(this.path, body, work.signal)) {
        this.take(line)
        this.changed()
      }
    } catch (error) {
      note = complaint(error)
    }
    if (this.#work !== work) return
    this.#work = null
    this.note = note
    this.changed()
  }

  /** Its note, and a button to cancel it or to start it again. @param {string} key @param {() => unknown} again */
  status(key, again) {
    const cancel = () => {
      this.stop()
      this.note = t('Cancelled.')
      this.isCancelled = true
      this.changed()
    }
    return (
      this.note !== '' &&
      h(
        'p',
        {class: 'row tight note', 'aria-live': 'off'},
        h('span', {class: 'grow'}, this.note),
        this.isRunning
          ? button(key, t('Cancel'), cancel)
          : button(key, t('Go on'), () => void again()),
      )
    )
  }
}
