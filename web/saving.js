// Keeps a study on the server. Until the server has a change, this browser does.

import {Refusal, get, post, send} from './api.js'
import {complaint, toast} from './dom.js'
import {drop, keep, recall, rememberStudy} from './memory.js'
import {t} from './words.js'

/** @import {Draft, Heading} from './types.js' */

/** The milliseconds that typing may pause without a save, and those between tries. */
const [PAUSE, RETRY] = [400, 2000]

export class Saver {
  /** Why the last try failed. */
  fault = ''
  /** @type {() => void} */
  changed = () => {}
  /** @type {string | null} The record that the server still lacks. */
  #unsaved = null
  #record = ''
  #writer = Math.random().toString(36).slice(2)
  /** @type {string | undefined} Who wrote a draft that this page has taken over. */
  #formerWriter
  /** @type {Promise<unknown>} */
  #requests = Promise.resolve()
  #timer = 0

  /** @param {Heading} heading With no token, the study is made at its first change. @param {string} record */
  constructor(heading, record) {
    this.heading = heading
    this.#record = record
  }

  /** A stored study, with any change that did not reach the server. @param {string} token */
  static async open(token) {
    const {record, ...heading} = await get(`studies/${encodeURIComponent(token)}`)
    const [saver, draft] = [
      new Saver(heading, record),
      recall(`draft.${token}`, /** @type {Draft | null} */ (null)),
    ]
    if (draft) {
      saver.heading.version = draft.version
      saver.#formerWriter = draft.writer
      saver.save(draft.record)
    }
    return saver
  }

  get record() {
    return this.#record
  }

  get isSaved() {
    return this.#unsaved === null
  }

  /** @param {string} record */
  save(record) {
    this.#record = this.#unsaved = record
    this.#keepDraft()
    this.#soon(PAUSE)
  }

  /** @param {string} name */
  rename(name) {
    return this.#inTurn(() => this.#send(name))
  }

  #draft(name = this.heading.name) {
    const writer = this.#formerWriter ?? this.#writer
    return {name, record: this.#record, version: this.heading.version, writer}
  }

  #keepDraft() {
    const {token} = this.heading
    if (token && this.isSaved) drop(`draft.${token}`)
    else if (token) keep(`draft.${token}`, this.#draft())
  }

  /** @param {number} pause */
  #soon(pause) {
    const attempt = async () => {
      try {
        if (!this.isSaved) await this.#send()
      } catch (error) {
        this.fault = complaint(error)
        if (!(error instanceof Refusal) || error.status >= 500) this.#soon(RETRY)
        this.changed()
      }
    }
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.#inTurn(attempt), pause)
  }

  /** @param {() => Promise<void>} request */
  #inTurn(request) {
    const done = this.#requests.then(request)
    this.#requests = done.catch(() => {})
    return done
  }

  /** @param {string} [name] */
  async #send(name) {
    const [draft, {token}] = [this.#draft(name), this.heading]
    const replace = async () => (await send('PUT', `studies/${token}`, draft)).json()
    /** @type {Heading} */
    const heading = await (token ? replace() : post('studies', draft)).catch(async error => {
      if (!token || !(error instanceof Refusal) || ![404, 409].includes(error.status)) throw error
      const copy = await post('studies', draft)
      toast(t('This study was changed elsewhere, so your version is kept as “{}”.', copy.name))
      drop(`draft.${token}`)
      return copy
    })
    this.heading = heading
    this.fault = ''
    this.#formerWriter = undefined
    if (this.#unsaved === draft.record) this.#unsaved = null
    if (heading.token && heading.token !== token) rememberStudy(heading.token, null)
    this.#keepDraft()
    this.changed()
  }
}
