// Drives Yose with Sabaki's own GTP library: whole games against GNU Go, moving about in a record,
// and streamed analysis. Usage: node sabaki.mjs YOSE GNUGO

import assert from 'node:assert/strict'
import {createRequire} from 'node:module'

const {ControllerStateTracker} = createRequire(import.meta.url)('@sabaki/gtp')
const [yosePath, gnugoPath] = process.argv.slice(2)

/** @typedef {{name: string, args: string[]}} Command */

/** An engine, kept in step with a game as Sabaki keeps it. */
class Engine {
  /** @param {string} path @param {string[]} flags */
  constructor(path, flags) {
    this.tracker = ControllerStateTracker.fromController(path, flags)
    this.complaints = ''
    this.tracker.controller.on('stderr', (/** @type {{content: string}} */ line) => {
      this.complaints += line.content
    })
    this.tracker.controller.start()
  }

  /**
   * @param {string} text
   * @param {(event: {line: string}) => void} [onLine]
   * @returns {Promise<string>}
   */
  async ask(text, onLine) {
    const [name, ...args] = text.split(' ')
    const reply = await this.tracker.controller.sendCommand({name, args}, onLine)
    assert(!reply.error, `${text}: ${reply.content}`)
    return reply.content
  }

  /** @param {number[]} boardsize @param {Command[]} history */
  sync(boardsize, history) {
    return this.tracker.sync({komi: 7.5, boardsize, history})
  }

  async stones() {
    const lists = [await this.ask('list_stones b'), await this.ask('list_stones w')]
    return lists.map(list => list.split(/\s+/).sort())
  }
}

/** Checks a report for all that Sabaki reads in it. @param {string} line */
function checkReport(line) {
  const form =
    /^move (\S+) visits \d+ winrate [01]\.\d+ .*scoreLead -?\d+\.\d+ .*pv \1( [A-Z]\d+| pass)*$/
  const candidates = line.split(/\s*info\s+/).slice(1)
  assert(candidates.length > 0, line)
  for (const candidate of candidates) assert.match(candidate, form)
}

/**
 * Plays a game to its end, with Yose taking `colour`.
 * @param {Engine} yose @param {Engine} gnugo @param {string} colour @param {Command[]} history
 */
async function playGame(yose, gnugo, colour, history) {
  let mover = history.length > 0 ? 'W' : 'B'
  for (let passes = 0; passes < 2; mover = mover === 'B' ? 'W' : 'B') {
    assert(history.length < 300, 'the game goes on')
    await Promise.all([yose, gnugo].map(engine => engine.sync([9, 9], history)))
    let vertex
    if (mover === colour) {
      const lines = (await yose.ask(`kata-genmove_analyze ${mover} 50`)).trim().split('\n')
      vertex = lines.pop()?.replace('play ', '') ?? ''
      assert(lines.length > 0, 'a report comes before the move')
      lines.forEach(checkReport)
    } else {
      vertex = await gnugo.ask(`genmove ${mover}`)
    }
    passes = vertex.toLowerCase() === 'pass' ? passes + 1 : 0
    history.push({name: 'play', args: [mover, vertex]})
  }
  await Promise.all([yose, gnugo].map(engine => engine.sync([9, 9], history)))
  assert.deepEqual(await yose.stones(), await gnugo.stones())
  const score = await yose.ask('final_score')
  assert.match(score, /^[BW]\+\d+\.5$/)
  console.log(`Yose as ${colour}: ${score} (GNU Go counts ${await gnugo.ask('final_score')})`)
  return history
}

/** Takes a few reports, then stops the stream as Sabaki does. @param {Engine} yose */
async function analyse(yose) {
  /** @type {string[]} */
  const reports = []
  await new Promise((resolve, reject) => {
    yose
      .ask('kata-analyze B 5', ({line}) => {
        if (line.startsWith('info ') && reports.push(line) === 3) resolve(null)
      })
      .catch(reject)
  })
  assert.equal(await yose.ask('protocol_version'), '2')
  reports.forEach(checkReport)
}

const yose = new Engine(yosePath, [
  '--playouts',
  '500',
  '--threads',
  '1',
  '--seed',
  '1',
  '--no-resign',
])
const gnugo = new Engine(
  gnugoPath,
  '--mode gtp --level 1 --chinese-rules --never-resign --seed 1'.split(' '),
)
try {
  const greeting = ['name', 'version', 'protocol_version', 'list_commands']
  const offered = (await Promise.all(greeting.map(name => yose.ask(name))))[3].split('\n')
  assert.equal(
    ['analyze', 'kata-analyze', 'lz-analyze'].find(name => offered.includes(name)),
    'kata-analyze',
  )

  await playGame(yose, gnugo, 'B', [])
  const game = await playGame(yose, gnugo, 'W', [{name: 'set_free_handicap', args: ['C3', 'G7']}])
  for (const length of [game.length - 5, 3, game.length - 9, 1]) {
    await Promise.all([yose, gnugo].map(engine => engine.sync([9, 9], game.slice(0, length))))
    await analyse(yose)
    assert.deepEqual(await yose.stones(), await gnugo.stones())
  }
  await yose.sync([7, 11], [{name: 'play', args: ['W', 'G11']}])
  await analyse(yose)
  assert.equal(yose.complaints, '')
  console.log('undo, replay and analysis kept in step')
} finally {
  await Promise.all([yose, gnugo].map(engine => engine.tracker.controller.stop()))
}
