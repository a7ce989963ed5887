// A real server and a real Chromium, and the gestures of a player. $YOSE names the binary, and
// $CHROMIUM the browser if it is not on the PATH.

import assert from 'node:assert/strict'
import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {existsSync, mkdtempSync, rmSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {delimiter, join} from 'node:path'
import {createInterface} from 'node:readline'
import {after, afterEach, before, beforeEach} from 'node:test'
import {chromium} from 'playwright-core'

const COLUMNS = 'ABCDEFGHJKLMNOPQRSTUVWXYZ'
export const QUICK = ['--threads', '1', '--playouts', '60', '--seed', '1', '--memory', '128']

export class Server {
  store = mkdtempSync(join(tmpdir(), 'yose-serve-'))
  port = '0'

  async start(flags = QUICK) {
    assert.ok(process.env.YOSE, 'set YOSE to the binary')
    const words = ['serve', '--port', this.port, '--store', this.store, ...flags]
    this.process = spawn(process.env.YOSE, words, {stdio: ['ignore', 'pipe', 'inherit']})
    for await (const line of createInterface({input: this.process.stdout})) {
      this.address = line.match(/http\S+/)[0]
      this.port = new URL(this.address).port
      return this
    }
    throw new Error('the server did not start')
  }

  /** Gives it no chance to tidy up. */
  async kill() {
    this.process.kill('SIGKILL')
    await once(this.process, 'exit')
  }

  async close() {
    await this.kill()
    rmSync(this.store, {recursive: true})
  }
}

export function launch() {
  const folders = process.env.PATH.split(delimiter)
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  const found = folders.flatMap(folder => names.map(name => join(folder, name))).find(existsSync)
  const executablePath = process.env.CHROMIUM ?? found
  assert.ok(executablePath, 'put chromium on the PATH, or set CHROMIUM')
  return chromium.launch({executablePath, args: ['--disable-gpu', '--disable-quic']})
}

/** A person with a browser of their own. `faults` gathers script errors and blocked content. */
export async function visitor(browser, server, options = {}) {
  const viewport = {width: 1280, height: 800}
  const context = await browser.newContext({
    baseURL: server.address,
    viewport,
    locale: 'en',
    ...options,
  })
  context.setDefaultTimeout(60_000)
  const page = await context.newPage()
  page.faults = []
  page.on('pageerror', error => page.faults.push(error.message))
  page.on('console', message => {
    if (message.text().includes('Content Security Policy')) page.faults.push(message.text())
  })
  page.on('dialog', dialog => dialog.accept())
  return page
}

/** Gives a file's tests a server and a browser, and each a fresh page that must raise no error. */
export function stage() {
  const here = {}
  before(async () => {
    here.server = await new Server().start()
    here.browser = await launch()
  })
  after(async () => {
    await here.browser?.close()
    await here.server?.close()
  })
  beforeEach(async () => {
    here.page = await visitor(here.browser, here.server)
  })
  afterEach(async () => {
    await here.page.context().close()
    assert.deepEqual(here.page.faults, [])
  })
  return here
}

export const control = (page, key) => page.locator(`[data-key="${key}"]`)
export const stone = (page, point) => page.locator(`.board [data-stone][data-at="${point}"]`)
export const status = (page, text) => page.locator('.status', {hasText: text}).waitFor()

/** Starts a game through its form. A seat is `here`, `link` or a level. */
export async function begin(page, game, options, seats) {
  await page.goto(`#/new/${game}`)
  for (const [name, value] of Object.entries(options))
    await page.locator(`input[name=${name}]`).fill(value)
  for (const [name, value] of Object.entries(seats))
    await page.locator(`[name=seat-${name}]`).selectOption(value)
  await control(page, 'start').click()
  await page.locator('.board svg[data-grid]').waitFor()
}

/** Where a vertex is in the window. */
export function spot(page, point) {
  return page.locator('.board svg[data-grid]').evaluate(
    (board, [column, row]) => {
      const [width, height, margin, pitch, turned] = board.dataset.grid.split(' ').map(Number)
      const [across, down] = turned ? [width - 1 - column, row] : [column, height - 1 - row]
      board.scrollIntoView({block: 'nearest'})
      const place = new DOMPoint(margin + pitch * across, margin + pitch * down)
      const {x, y} = place.matrixTransform(board.getScreenCTM())
      return [x, y]
    },
    [COLUMNS.indexOf(point[0]), Number(point.slice(1)) - 1],
  )
}

export async function click(page, point) {
  await page.mouse.click(...(await spot(page, point)))
}

/** Waits until the page lists this many actions of the game. */
export function listed(page, count) {
  return page
    .locator('.moves li')
    .nth(count - 1)
    .waitFor()
}

/** What the server tells the page's first seat. */
export async function state(page) {
  const token = page.url().split('/').at(-1).split('+')[0]
  return (await page.request.get(`api/seats/${token}`)).json()
}
