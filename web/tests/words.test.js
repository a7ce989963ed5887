import assert from 'node:assert/strict'
import {test} from 'node:test'
import {begin, click, control, listed, stage, status, visitor} from './support.js'

const here = stage()
const PHONE = {viewport: {width: 360, height: 640}, hasTouch: true}

/** Plays actions through the server, each for whoever is due, and shows the game to one seat. */
async function played(page, game, options, actions, seat = 0) {
  const order = {game, options}
  const {seats} = await (await page.request.post('api/preview', {data: order})).json()
  const data = {...order, levels: seats.map(() => null)}
  const {links} = await (await page.request.post('api/tables', {data})).json()
  for (const action of actions.split(', ').filter(Boolean)) {
    let isTaken = false
    for (const {token} of links)
      isTaken ||= (
        await page.request.post(`api/seats/${token}/act`, {data: {actions: [action]}})
      ).ok()
    assert.ok(isTaken, `${game}: ${action}`)
  }
  await page.evaluate(() => document.querySelector('main')?.replaceChildren())
  await page.goto(`#/play/${links[seat].token}`)
  await page.locator('.player').first().waitFor()
}

const lastMove = async page =>
  (await page.locator('.moves li').last().textContent()).replace(/^\d+/, '')

test('what happens is said in words', async () => {
  const {page} = here
  const batoo = 'base A1, base A2, base A3, base G1, base G2, base G3, bid 3, bid 1, hidden A6, A6'
  for (const [game, options, actions, seat, words] of [
    ['batoo', {}, batoo, 1, 'A6 is refused: the point is occupied; hidden stone revealed: A6'],
    ['batoo', {}, batoo, 0, 'Tries a move that is refused; hidden stone revealed: A6'],
    ['phantom', {}, 'A2, A1, B1', 1, 'Plays a stone; captures A1'],
    ['decoy-xiangqi', {}, 'true:e1', 0, 'Chooses e1 as the true general'],
    ['decoy-xiangqi', {}, 'true:e1', 1, 'Chooses the true general in secret'],
    ['sheep-and-tigers', {}, '@a1', 0, 'Tiger placed at a1'],
    ['sheep-and-tigers', {}, '@a1, @e5, a1c3', 0, 'Tiger a1–c3; takes sheep'],
    ['ploughing', {}, 'c1c4', 0, 'c1–c4; turns 1'],
    ['rising-steps', {}, 'b2c3/4', 0, 'b2–c3; 4 steps'],
  ]) {
    await played(page, game, options, actions, seat)
    assert.equal(await lastMove(page), words)
  }
  await played(page, 'black-hole-xiangqi', {}, 'e4e5')
  assert.match(
    await lastMove(page),
    /^The die shows ([135], which is odd: the soldier is lost, and the same player moves again|[246], which is even: the move is made)$/,
  )
  await page.locator('.die').waitFor()
})

test('janggi shows its points, and what a pass would mean', async () => {
  const {page} = here
  await played(page, 'janggi', {}, 'e4d4, e7d7')
  assert.match(await page.locator('[data-seat=B]').textContent(), /Cho.*Points 72/)
  await page.getByText('pass to end the game: Red wins on points, by 1.5').waitFor()
  await control(page, 'pass').click()
  await page.locator('.reason', {hasText: 'generals facing (bikjang)'}).waitFor()
})

test('a form keeps its values in the other language, and takes full-width digits', async () => {
  const {page} = here
  await page.goto('#/new/go')
  await page.locator('[name=seat-W]').selectOption('link')
  await page.locator('[name=clock]').selectOption('1')
  await page.locator('input[name=size]').fill('９')
  await page.locator('input[name=komi]').fill('many')
  await page.getByText('Komi: many is not a number').waitFor()
  await control(page, 'language').click()
  await page.getByText('贴目：many 不是数字').waitFor()
  await page.locator('input[name=komi]').fill('６。５')
  await control(page, 'start').click()
  await page.locator('.board svg[data-grid^="9 9"]').waitFor()
  assert.match(await page.locator('[data-seat=W]').textContent(), /尚未加入10:00提子 0贴目 6.5/)
})

test('an invitation can be copied again once it has been opened', async () => {
  const {page} = here
  await begin(page, 'go', {size: '5'}, {W: 'link'})
  const address = await page.locator('.invitation input').inputValue()
  await page.request.get(`api/seats/${address.split('/').at(-1)}`)
  await page.locator('.invitation:not([open]) summary').click()
  assert.equal(await page.locator('.invitation input:visible').inputValue(), address)
})

test('a game is taught in its form, and beside its board', async () => {
  const {page} = here
  await page.goto('#/new/cannons-and-soldiers')
  await page.locator('.rulebook section', {hasText: 'The cannon'}).locator('figure').waitFor()
  await page.locator('[name=seat-W]').selectOption('here')
  await control(page, 'start').click()
  await status(page, 'Red:')
  await click(page, 'C1')
  await click(page, 'C3')
  await listed(page, 1)
  await control(page, 'language').click()
  await control(page, 'rules').click()
  await page.getByText('仅在吃子时').waitFor()
  assert.doesNotMatch(await page.locator('main').innerText(), /[a-z]{3}/)
})

test('a tall board, or one with many players, fits a phone together with its status', async () => {
  const phone = await visitor(here.browser, here.server, PHONE)
  for (const name of ['xiangqi', 'ox-horn', 'linked-steps', 'rengo', 'time-is-money']) {
    await played(phone, name, {}, '')
    await phone.waitForFunction(() =>
      document.querySelector('main').style.getPropertyValue('--players'),
    )
    const {y, height} = await phone.locator('.status').boundingBox()
    assert.ok(y + height <= PHONE.viewport.height, `${name}: the status ends at ${y + height}`)
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360, name)
  }
  await phone.context().close()
})
