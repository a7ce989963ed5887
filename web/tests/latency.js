// A benchmark: how long the board takes to answer a click while the engine thinks on every core.
//
//   YOSE=target/release/yose node web/tests/latency.js
//
// Two people play on 19x19 while the engine thinks in another game. A click is timed from its
// event to the end of the first frame with the stone, and of the first with the server's new board.

import {Server, begin, click, launch, status, visitor} from './support.js'

const CLICKS = 60
const COLUMNS = 'ABCDEFGHJKLMNOPQRST'

const server = await new Server().start(['--seconds', '3600'])
const browser = await launch()
try {
  const page = await visitor(browser, server)
  const order = {data: {game: 'go', levels: [10, null]}}
  const [{token}] = (await (await page.request.post('api/tables', order)).json()).links
  const engineState = async () => (await page.request.get(`api/seats/${token}`)).json()
  await engineState()
  await begin(page, 'go', {}, {B: 'here', W: 'here'})
  const times = []
  for (let index = 0; index < CLICKS; index++) {
    await status(page, index % 2 ? 'White:' : 'Black:')
    const point = COLUMNS[index % 19] + (2 + 3 * Math.floor(index / 19))
    await page.evaluate(point => {
      const board = document.querySelector('.board')
      let start
      board.addEventListener('pointerup', event => (start = event.timeStamp), {once: true})
      const time = selector =>
        new Promise(resolve => {
          const watcher = new MutationObserver(() => {
            if (!board.querySelector(`${selector}[data-at=${point}]`)) return
            watcher.disconnect()
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
          })
          watcher.observe(board, {childList: true, subtree: true})
        })
      window.timed = Promise.all([time('.sent'), time('[data-stone]')])
    }, point)
    await click(page, point)
    times.push(await page.evaluate(() => window.timed))
    await page.waitForTimeout(200)
  }
  if ((await engineState()).moves > 0) throw new Error('the engine stopped thinking too soon')
  for (const [index, name] of ['the stone shows', "the server's board shows"].entries()) {
    const sorted = times.map(both => both[index]).sort((one, other) => one - other)
    const at = share => sorted[Math.ceil(share * CLICKS) - 1].toFixed(0)
    console.log(`${name}: median ${at(0.5)} ms, 95% within ${at(0.95)}, slowest ${at(1)}`)
  }
} finally {
  await browser.close()
  await server.close()
}
