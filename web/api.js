// Requests to the server.

/** @import {Game} from './types.js' */

/** The server's refusal, as opposed to its absence. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message)
    this.status = status
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] A file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal) {
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body)
  const response = await fetch(`api/${path}`, {method, body: content, signal}).catch(error => {
    throw signal?.aborted ? error : new Error('the server does not answer')
  })
  if (!response.ok) {
    const {error} = await response.json().catch(() => ({error: response.statusText}))
    throw new Refusal(error, response.status)
  }
  return response
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export async function get(path, signal) {
  return (await send('GET', path, undefined, signal)).json()
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
export async function post(path, body, signal) {
  return (await send('POST', path, body, signal)).json()
}

/**
 * The lines of a long answer, as they come. Aborting the signal stops the server's work too.
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} signal
 */
export async function* stream(path, body, signal) {
  const response = await send('POST', path, body, signal)
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader()
  let rest = ''
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const lines = (rest + piece.value).split('\n')
    rest = lines.pop() ?? ''
    for (const line of lines.map(text => JSON.parse(text))) {
      signal.throwIfAborted()
      if (line.error) throw new Error(line.error)
      if (line.done) return
      yield line
    }
  }
  throw new Error('the server does not answer')
}

/** @type {Game[] | undefined} */
let games

/** @returns {Promise<Game[]>} */
export async function catalogue() {
  return games ?? (games = await get('games'))
}
