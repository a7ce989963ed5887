import assert from 'node:assert/strict'
import {readFileSync, readdirSync} from 'node:fs'
import {test} from 'node:test'
import {CHINESE} from '../zh.js'
import {click, control, listed, spot, stage, status, stone, visitor} from './support.js'

const here = stage()
const THREE_PLAYS = readFileSync(
  new URL('../../data/examples/three-plays.sgf', import.meta.url),
  'utf8',
)

async function drop(page, text) {
  await page.goto('#/study')
  await page.locator('.card').first().waitFor()
  const dataTransfer = await page.evaluateHandle(text => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], 'game.sgf'))
    return transfer
  }, text)
  await page.dispatchEvent('main', 'drop', {dataTransfer})
}

const rows = page =>
  page
    .locator('.regions tbody tr')
    .evaluateAll(all => all.map(row => [...row.cells].map(cell => cell.textContent).join(' ')))
const verdict = (page, text) => page.locator('.verdict', {hasText: text}).waitFor()

test('a dropped SGF shows its regions, and a thermograph can be read', async () => {
  const {page} = here
  await drop(page, THREE_PLAYS)
  await verdict(page, 'White by 1exactBest: H1')
  assert.deepEqual(await rows(page), [
    'a 3 3 gote exact',
    "b 3 −8 Black's sente exact",
    'c 3/4 5/4 gote exact',
  ])

  await click(page, 'G1')
  await page.locator('.detail h3', {hasText: "Black's sente"}).waitFor()
  const labels = await page.locator('.thermograph text').allTextContents()
  assert.deepEqual(
    labels.filter(label => /\d/.test(label)),
    ['0', '3', '-8', '-11'],
  )
  const walls = await page
    .locator('.thermograph polyline')
    .evaluateAll(all => all.map(wall => new Set([...wall.points].map(corner => corner.x)).size))
  assert.deepEqual(walls, [1, 2], "Black's wall is upright, and White's leans")
  await control(page, 'line-B').click()
  const line = await page
    .locator('.layer .shown')
    .evaluateAll(all => all.map(one => one.dataset.at))
  assert.deepEqual(line.slice(0, 2), ['H1', 'F1'])
})

test('the top coupon says which plays are worth making', async () => {
  const {page} = here
  await page.goto('#/study')
  await page.getByText('Three plays').click()
  await page.locator('.thermograph').waitFor()
  const cold = () =>
    page.locator('.regions .cold').evaluateAll(all => all.map(row => row.dataset.region))
  await control(page, 'top-coupon').fill('2')
  assert.deepEqual(await cold(), ['c'])
  await page.locator('.tax').waitFor()
  await control(page, 'top-coupon').fill('6')
  await verdict(page, 'Best: coupon')
  assert.deepEqual(await cold(), ['a', 'b', 'c'])
})

test('a drag confines the analysis, and a variation is tried and taken back', async () => {
  const {page} = here
  await page.goto('#/study/three-plays')
  await verdict(page, 'Best: H1')
  await control(page, 'tool-play').click()
  await click(page, 'B9')
  await verdict(page, 'White by 3')
  await control(page, 'undo').click()
  await verdict(page, 'White by 1')

  await control(page, 'tool-select').click()
  await page.mouse.move(...(await spot(page, 'A8')))
  await page.mouse.down()
  await page.mouse.move(...(await spot(page, 'E6')))
  await page.mouse.up()
  await verdict(page, 'Best: B7')
  assert.match((await rows(page)).join(), /^a 3\/4 5\/4 gote \w+$/)
})

test('stones are set up on an empty board, and outlast a reload', async () => {
  const {page} = here
  await page.goto('#/study')
  await control(page, 'empty-9').click()
  await click(page, 'C3')
  await control(page, 'tool-white').click()
  await stone(page, 'C3').waitFor()
  await click(page, 'D3')
  await stone(page, 'D3').waitFor()
  await page.reload()
  const colours = ['C3', 'D3'].map(point => stone(page, point).getAttribute('data-stone'))
  assert.deepEqual(await Promise.all(colours), ['B', 'W'])
})

test('markup in an SGF is shown as text, and its game is stepped through under its curve', async () => {
  const {page} = here
  const [name, comment] = [
    '<img src=x onerror="window.hacked=1">',
    '</p><script>window.hacked=1</script>&amp;',
  ]
  const moves = ['cc', 'ee', 'ec', 'ce', 'dd', 'de', 'fd', 'fe', 'bd', 'be', 'ad', 'ae'].map(
    (at, index) => `;${'BW'[index % 2]}[${at}]`,
  )
  await drop(page, `(;SZ[7]PB[${name}]PW[<b>W</b> {}]EV[${name}]${moves.join('')}C[${comment}])`)
  assert.equal(await page.locator('.about h2').textContent(), `${name} – <b>W</b> {}`)
  assert.ok((await page.locator('.comment').textContent()).endsWith(comment))
  assert.equal(await page.locator('main :is(img, script), .about b').count(), 0)
  assert.equal(await page.evaluate(() => window.hacked), undefined)

  await page.locator('.curves:not(.progress) [data-move="12"]').waitFor()
  await page.locator('[data-move="4"]').click()
  await page.locator('.stepper', {hasText: '4 / 12'}).waitFor()
  await page.keyboard.press('ArrowRight')
  await stone(page, 'D4').waitFor()
  assert.equal(await page.locator('.board [data-stone]').count(), 5)
})

test('a file that is no record is refused, with the place of its fault', async () => {
  await drop(here.page, '(;SZ[9];B[aa];W[aa])')
  await here.page.getByText('Move 2, W[aa]').waitFor()
})

test('practice says what a move lost, and why', async () => {
  const {page} = here
  await page.goto('#/practise')
  await control(page, 'three-plays').click()
  await status(page, 'Your move')
  await click(page, 'B9')
  await page.locator('.lesson', {hasText: 'B9 loses 2.exactYour sente at H1 comes first'}).waitFor()
  await listed(page, 2)
  await control(page, 'undo').click()
  await page.locator('.lesson').waitFor({state: 'detached'})
  await click(page, 'H1')
  await page.locator('.lesson', {hasText: 'H1 loses nothing'}).waitFor()
  await stone(page, 'F1').waitFor()
  await click(page, 'B9')
  await stone(page, 'B7').waitFor()
  await click(page, 'C7')
  await status(page, 'White wins by 1')
})

test('a Chinese browser gets a Chinese page, and every phrase has its Chinese', async () => {
  const page = await visitor(here.browser, here.server, {locale: 'zh-CN'})
  await page.goto('#/study/three-plays')
  await page.locator('.thermograph', {hasText: '黑先'}).waitFor()
  assert.doesNotMatch(await page.locator('main').innerText(), /[a-z]{3}/)
  await control(page, 'language').click()
  await verdict(page, 'White by 1')

  const folder = new URL('..', import.meta.url)
  const sources = readdirSync(folder).filter(name => name.endsWith('.js'))
  const code = sources.map(name => readFileSync(new URL(name, folder), 'utf8')).join('')
  const phrases = [...code.matchAll(/\bt\(\s*(['"])(.*?)\1/g)].map(found => found[2])
  for (const game of await (await page.request.get('api/games')).json()) {
    const options = game.options.flatMap(({name, help}) => [
      name[0].toUpperCase() + name.slice(1).replaceAll('_', ' '),
      help,
    ])
    phrases.push(game.description, game.chinese ? '' : game.title, ...game.notes, ...options)
  }
  for (const {title, about} of await (await page.request.get('api/study/examples')).json())
    phrases.push(title, about)
  assert.ok(phrases.length > 400)
  assert.deepEqual(
    phrases.filter(phrase => phrase && !CHINESE[phrase]),
    [],
  )
  await page.context().close()
})

test('a long analysis shows its progress and is cancelled', async () => {
  const {page} = here
  await page.goto('#/study/whole-game')
  await control(page, 'curves').click()
  await page.locator('.note', {hasText: /\d positions/}).waitFor()
  await control(page, 'analysis').click()
  await page.locator('.result:not(.progress)', {hasText: 'Cancelled'}).waitFor()
})
