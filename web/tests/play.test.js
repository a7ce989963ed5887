import assert from 'node:assert/strict'
import {readFileSync} from 'node:fs'
import {test} from 'node:test'
import {
  begin,
  click,
  control,
  listed,
  spot,
  stage,
  state,
  status,
  stone,
  visitor,
} from './support.js'

const TWO = {B: 'here', W: 'here'}
const here = stage()

/** Plays vertices and buttons in turn, for two people at one screen. */
async function alternate(page, actions) {
  for (const [index, action] of actions.split(' ').entries()) {
    await status(page, index % 2 ? 'White:' : 'Black:')
    await (/\d/.test(action) ? click(page, action) : control(page, action).click())
    await listed(page, index + 1)
  }
}

test('a game of Coupon Go runs to its count, and the return game to the match', async () => {
  const {page} = here
  await begin(page, 'coupon', {size: '5', coupons: '3,2,0.5', komi: '0'}, TWO)
  await alternate(page, 'coupon coupon B1 C1 B2 C2 B3 C3 B4 C4 B5 C5 coupon pass pass pass pass')
  await status(page, 'White wins by 3.5')
  assert.deepEqual(await page.locator('.player .total').allTextContents(), [
    'Coupons3.5',
    'Coupons2',
  ])
  const rows = await page.locator('.count :is(tbody, tfoot) :is(th, td)').allTextContents()
  assert.equal(rows.join(' '), 'Territory 5 10 Coupons 3.5 2 Total 8.5 12')
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    control(page, 'save').click(),
  ])
  assert.match(readFileSync(await download.path(), 'utf8'), /YV\[coupon\][^]*RE\[W\+3\.5\]/)

  await control(page, 'return').click()
  await page.getByText('now has Black won the first game by 3.5').waitFor()
  await alternate(page, 'coupon coupon coupon pass pass pass pass')
  await page.getByText('Black wins the match by 5.').waitFor()
})

test('in Batoo the hidden stone is in no response to the other seat', async () => {
  const {browser, server, page} = here
  const other = await visitor(browser, server)
  const received = []
  await other.route('**/api/seats/**', async route => {
    const response = await route.fetch({timeout: 0}).catch(() => null)
    if (!response) return
    received.push(await response.text())
    await route.fulfill({response})
  })
  await begin(page, 'batoo', {}, {B: 'here', W: 'link'})
  await other.goto(await page.locator('.invitation input').inputValue())
  for (const [player, bases, bid] of [
    [page, ['D4', 'D8', 'B6'], '7'],
    [other, ['H4', 'H8', 'K6'], '3'],
  ]) {
    for (const [index, base] of bases.entries()) {
      await status(player, `Pick base ${index + 1}`)
      await click(player, base)
    }
    player.bid = bid
  }
  for (const player of [page, other]) {
    await control(player, 'amount').fill(player.bid)
    await control(player, 'bid').click()
  }
  await control(page, 'hidden').click()
  await status(other, 'Waiting for Black')
  const [spent, secret] = [received.length, 'E7']
  await click(page, secret)
  await stone(page, secret).waitFor()
  await status(other, 'Your move')
  await control(other, 'scan').click()
  await click(other, 'B2')
  await listed(other, 10)
  assert.match(await other.locator('.moves').textContent(), /Plays a hidden stone/)

  // The point stands in the list of moves to try, as every point that looks empty does.
  const states = received.slice(spent).map(text => JSON.parse(text))
  assert.ok(states.some(seen => seen.details.hidden.B === 'somewhere'))
  for (const {actions, ...rest} of states) {
    assert.doesNotMatch(JSON.stringify(rest), /\bE7\b/)
    const verbs = point => actions.filter(action => action.to === point).map(action => action.verb)
    assert.deepEqual(verbs(secret), verbs('G7'))
  }
  assert.equal(await stone(other, secret).count(), 0)
  await click(other, secret)
  assert.equal(await stone(other, secret).getAttribute('data-stone'), 'B')
  await other.context().close()
})

test('two people at one screen never see each other’s stones in Phantom Go', async () => {
  const {page} = here
  await page.goto('#/new/phantom')
  await page.locator('[name=seat-W]').selectOption('here')
  await control(page, 'start').click()
  await control(page, 'reveal').click()
  await status(page, 'Black:')
  await click(page, 'E5')
  await control(page, 'cover').click()
  assert.equal(await stone(page, 'E5').isVisible(), false)
  assert.doesNotMatch(await page.locator('main').innerText(), /E5/)
  await control(page, 'reveal').click()
  await status(page, 'White:')
  assert.equal(await page.locator('.board [data-at=E5]').count(), 0)
})

test('in Cardie a card is turned and mirrored, and a roll is played', async () => {
  const {page} = here
  await begin(page, 'cardie', {size: '13'}, TWO)
  const preview = async () => {
    const stones = await page
      .locator('.layer .ghost')
      .evaluateAll(all => all.map(one => one.dataset.at))
    return stones.sort()
  }
  // Cards are given up until one comes that looks different every way round.
  for (let moves = 0; ; moves += 3) {
    await control(page, 'card').click()
    await listed(page, moves + 2)
    const {details, news} = await state(page)
    if (details.card?.endsWith('knight')) break
    if (details.card) await control(page, 'discard').click()
    else moves = news.length - 3
    await listed(page, moves + 3)
  }
  await page.mouse.move(...(await spot(page, 'G7')))
  await page.locator('.board').focus()
  const shapes = [await preview()]
  for (const key of ['r', 'm']) {
    await page.keyboard.press(key)
    shapes.push(await preview())
  }
  assert.equal(new Set(shapes.map(String)).size, 3)
  await click(page, 'G7')
  for (const point of shapes[2]) await stone(page, point).waitFor()

  let face = 6
  while (face === 6) {
    const {moves} = await state(page)
    await control(page, 'die').click()
    await listed(page, moves + 2)
    face = Number((await page.locator('.die').getAttribute('aria-label')).at(-1))
  }
  for (let left = face; left > 0; left--) {
    await status(page, `up to ${left} more`)
    await click(page, `A${left}`)
  }
  await status(page, 'A card or the die')
  assert.equal(await page.locator('.board [data-stone]').count(), 2 + face)
})

test('a xiangqi piece shows its moves, goes by clicks or by a drag, and is answered', async () => {
  const {page} = here
  await begin(page, 'xiangqi', {}, {W: '1'})
  await click(page, 'B1')
  const targets = await page
    .locator('.layer .legal')
    .evaluateAll(all => all.map(one => one.dataset.at))
  assert.deepEqual(targets.sort(), ['A3', 'C3'])
  await click(page, 'B2')
  await page.getByText('the horse on b1 cannot go to b2').waitFor()
  await click(page, 'H3')
  await click(page, 'E3')
  await listed(page, 2)
  assert.match(await page.locator('.moves li').first().textContent(), /Cannon h3–e3/)
  assert.equal(await page.locator('.piece[data-at=E3] .glyph').textContent(), '炮')

  await control(page, 'undo').click()
  await page.locator('.piece[data-at=H3]').waitFor()
  await page.mouse.move(...(await spot(page, 'H1')))
  await page.mouse.down()
  await page.mouse.move(...(await spot(page, 'G3')))
  await page.mouse.up()
  await page.locator('.piece[data-at=G3]').waitFor()
})

test('a game survives a reload, and a restart of the server', async () => {
  const {server, page} = here
  await begin(page, 'go', {size: '9'}, {W: '1'})
  await click(page, 'E5')
  await listed(page, 2)
  const before = await page.locator('.moves').textContent()
  await page.reload()
  await listed(page, 2)
  assert.equal(await page.locator('.moves').textContent(), before)

  await server.kill()
  await page.getByText('Trying again').waitFor()
  await server.start()
  await page.getByText('Trying again').waitFor({state: 'detached'})
  assert.equal(await page.locator('.moves').textContent(), before)
  await click(page, (await state(page)).actions[0].to)
  await listed(page, 4)
  await page.goto('#/')
  await page.locator('.recent a', {hasText: 'Move 4'}).waitFor()
})

test('dead stones are marked by a click, and the keyboard plays', async () => {
  const {page} = here
  await begin(page, 'go', {size: '5', komi: '0.5'}, TWO)
  await alternate(page, 'B1 C1 B2 C2 B3 C3 B4 C4 B5 C5')
  await status(page, 'Black:')
  await page.mouse.move(0, 0)
  await page.locator('.board').focus()
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter'])
    await page.keyboard.press(key)
  await stone(page, 'E3').waitFor()
  for (const mover of ['White:', 'Black:']) {
    await status(page, mover)
    await control(page, 'pass').click()
  }
  await control(page, 'accept').waitFor()
  const [lead, faint] = [
    await page.locator('.status').textContent(),
    await stone(page, 'E3').getAttribute('opacity'),
  ]
  await click(page, 'E3')
  await page.locator('.status', {hasNotText: lead}).waitFor()
  assert.notEqual(await stone(page, 'E3').getAttribute('opacity'), faint)
  await control(page, 'accept').click()
  await status(page, 'wins by')
})

test('on a phone a finger aims at a large board before it plays', async () => {
  const {browser, server} = here
  const phone = await visitor(browser, server, {
    viewport: {width: 360, height: 740},
    hasTouch: true,
  })
  await begin(phone, 'go', {}, TWO)
  await phone.touchscreen.tap(...(await spot(phone, 'D4')))
  await phone.touchscreen.tap(...(await spot(phone, 'Q16')))
  await phone.locator('.layer .ghost[data-at=Q16]').waitFor()
  await phone.touchscreen.tap(...(await spot(phone, 'Q16')))
  await stone(phone, 'Q16').waitFor()
  assert.equal((await state(phone)).moves, 1)
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360)
  await phone.context().close()
})

test('every game of the gallery opens and takes a move', async () => {
  const {page} = here
  await page.goto('#/')
  await page.locator('[data-game]').first().waitFor()
  const names = await page
    .locator('[data-game]')
    .evaluateAll(all => all.map(one => one.dataset.game))
  const catalogue = await (await page.request.get('api/games')).json()
  assert.deepEqual(
    names,
    catalogue.map(game => game.name),
  )
  for (const name of names) {
    await page.goto(`#/new/${name}`)
    await page.locator('[name^=seat-]').first().waitFor()
    for (const seat of (await page.locator('[name^=seat-]').all()).slice(1))
      await seat.selectOption('here')
    await control(page, 'start').click()
    await page.locator('.player.due').first().waitFor()
    if (await control(page, 'reveal').isVisible()) await control(page, 'reveal').click()
    await page.locator('.board').waitFor()
    const tokens = page.url().split('/').at(-1).split('+')
    const seen = await Promise.all(
      tokens.map(async token => (await page.request.get(`api/seats/${token}`)).json()),
    )
    const {actions, moves, card} = seen.find(own => own.actions.length > 0)
    const action = actions[actions.length >> 1]
    if (card) await click(page, 'K10')
    else if (!action.to) await control(page, action.name).click()
    else for (const point of [action.from, action.to]) if (point) await click(page, point)
    const isAmbiguous = actions.some(
      other => other !== action && other.to && other.to === action.to && other.from === action.from,
    )
    if (isAmbiguous) await control(page, action.name).click()
    await listed(page, moves + 1).catch(() => assert.fail(`${name} took no move`))
  }
})

test('a byo-yomi clock runs for the player to move', async () => {
  const {page} = here
  await page.goto('#/new/go')
  await page.locator('[name=seat-W]').selectOption('here')
  await page.locator('[name=clock]').selectOption({label: '30 min, and 5 × 30 s'})
  await control(page, 'start').click()
  await alternate(page, 'D4')
  await page.locator('[data-seat=W] .clock', {hasText: /^2\d:\d\d5 × 30 s$/}).waitFor()
  assert.equal(await page.locator('[data-seat=B] .clock').textContent(), '30:005 × 30 s')
})

test('a double click starts one game, and takes one coupon or makes one pass', async () => {
  const {page} = here
  const games = () => page.evaluate(() => JSON.parse(localStorage['yose.1.games']).length)
  /** The second click comes once the first has been answered. */
  const slowly = async (key, answered) => {
    await control(page, key).click()
    await answered()
    await control(page, key).hover()
    await page.mouse.down({clickCount: 2})
    await page.mouse.up({clickCount: 2})
  }
  await page.goto('#/new/coupon')
  await page.locator('input[name=coupons]').fill('3,2')
  await page.locator('[name=seat-W]').selectOption('here')
  await control(page, 'start').dblclick()
  await status(page, 'Black:')
  assert.equal(await games(), 1)
  await slowly('coupon', () => status(page, 'White:'))
  await control(page, 'coupon').dblclick()
  await status(page, 'Black:')
  await slowly('pass', () => status(page, 'White:'))
  await click(page, 'D4')
  await stone(page, 'D4').waitFor()
  const {news} = await state(page)
  assert.deepEqual(
    news.map(line => line.text),
    ['coupon', 'coupon', 'pass', 'D4'],
  )
})

test('a player is told when the other changes the dead stones, or leaves', async () => {
  const {browser, server, page} = here
  const other = await visitor(browser, server)
  await begin(page, 'go', {size: '5'}, {B: 'here', W: 'link'})
  const address = await page.locator('.invitation input').inputValue()
  await other.goto(address)
  for (const [index, action] of ['B2', 'D4', 'pass', 'pass'].entries()) {
    const player = index % 2 ? other : page
    await status(player, 'Your move')
    await (action === 'pass' ? control(player, action).click() : click(player, action))
    await listed(player, index + 1)
  }
  for (const player of [page, other]) await control(player, 'accept').waitFor()
  await click(other, 'B2')
  await page.getByText('Another player has changed the dead stones').waitFor()
  assert.equal(await other.getByText('Another player has changed').count(), 0)
  await control(page, 'accept').click()
  await page.getByText('Waiting for the others').waitFor()
  await other.goto('#/')
  await control(other, 'remove').click()
  await page.locator('[data-seat=W]', {hasText: 'Has left'}).waitFor()
  await other.context().close()
})

test('a link is remembered while the server cannot open its game', async () => {
  const {page} = here
  await begin(page, 'go', {size: '5'}, TWO)
  await page.route('**/api/seats/**', route => route.fulfill({status: 404, json: {error: 'gone'}}))
  await page.reload()
  await page.locator('.notice').waitFor()
  await page.goto('#/')
  await page.locator('.recent a').waitFor()
})
