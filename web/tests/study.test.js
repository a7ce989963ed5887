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
  await stone(page, 'D3').waitFor()
  const colours = ['C3', 'D3'].map(point => stone(page, point).getAttribute('data-stone'))
  assert.deepEqual(await Promise.all(colours), ['B', 'W'])
})

const node = page => page.locator('.graph .node')
const saved = page => page.locator('.saving', {hasText: 'Saved'}).waitFor()
const stones = page =>
  page.locator('.board [data-stone]').evaluateAll(all =>
    all
      .map(one => one.dataset.stone + one.dataset.at)
      .sort()
      .join(' '),
  )

async function exported(page, key) {
  const [download] = await Promise.all([page.waitForEvent('download'), control(page, key).click()])
  return readFileSync(await download.path(), 'utf8')
}

test('a variation is kept, saved and opened again, with all that the file held', async () => {
  const {page} = here
  await drop(page, '(;SZ[9]XX[a\\:b];B[ee](;W[cc]C[main]TR[ee]LB[gg:A])(;W[gc]C[theirs]))')
  await page.locator('.layer .mark[data-at=E5]').waitFor()
  await page.locator('.layer .label[data-at=G3]').waitFor()
  await page.keyboard.press('ArrowDown')
  await stone(page, 'G7').waitFor()
  await page.keyboard.press('ArrowLeft')
  await click(page, 'C3')
  await click(page, 'D3')
  await stone(page, 'D3').waitFor()
  await control(page, 'comment').fill('mine ] \\')
  await control(page, 'undo').click()
  await control(page, 'undo').click()
  await stone(page, 'D3').waitFor({state: 'detached'})
  await control(page, 'redo').click()
  await control(page, 'redo').click()
  await control(page, 'name').fill('Lesson 1')
  await node(page).first().click()
  await saved(page)

  const other = await visitor(here.browser, here.server)
  await other.goto('#/study')
  await other.getByText('Lesson 1').click()
  await node(other).nth(5).click()
  await stone(other, 'D3').waitFor()
  assert.equal(await stones(other), 'BD3 BE5 WC3')
  assert.equal(await control(other, 'comment').inputValue(), 'mine ] \\')
  const file = (await exported(other, 'save')).replaceAll('\n', '')
  assert.ok(file.includes('XX[a\\:b]'), file)
  assert.ok(file.endsWith('LB[gg:A])(;W[gc]C[theirs])(;W[cg];B[dg]C[mine \\] \\\\]))'), file)

  // Both pages now change the same study, and neither change is lost.
  await click(other, 'A1')
  await stone(other, 'A1').waitFor()
  await saved(other)
  await click(page, 'J9')
  await page.getByText('your version is kept as “Lesson 1 (2)”').waitFor()
  await other.context().close()
})

test('quick clicks on a slow link lose nothing, nor does a reload before the save', async () => {
  const {page} = here
  await drop(page, '(;SZ[9]GN[Slow];B[ee];W[cc])')
  await stone(page, 'C7').waitFor()
  await page.route('**/api/study/position', route =>
    setTimeout(() => route.continue().catch(() => {}), 250),
  )
  await page.route('**/api/studies/*', route =>
    route.request().method() === 'PUT' ? route.abort() : route.continue(),
  )
  for (const point of ['A1', 'B1', 'C1']) await click(page, point)
  await control(page, 'step-1').click()
  for (const point of ['D1', 'E1']) await click(page, point)
  await stone(page, 'E1').waitFor()
  await page.getByText('Not saved').waitFor()
  await page.unrouteAll()
  await page.reload()
  await saved(page)
  assert.equal(await stones(page), 'BA1 BD1 BE5 WB1 WC7 WE1')
  assert.equal(await node(page).count(), 8)
})

test('corrections stay with their position', async () => {
  const {page} = here
  await drop(page, THREE_PLAYS.replace(/\)\s*$/, ';B[hi])'))
  await stone(page, 'H1').waitFor()
  await control(page, 'step-1').click()
  await verdict(page, 'Best: H1')
  await click(page, 'B7')
  await control(page, 'tool-region').click()
  await click(page, 'D7')
  await verdict(page, 'With a region redrawn')
  const corrected = await rows(page)
  assert.deepEqual(corrected.slice(0, 2), ['a 3 3 gote exact', "b 3 −8 Black's sente exact"])
  await control(page, 'step1').click()
  await verdict(page, 'Best: F1')
  await control(page, 'step-1').click()
  await verdict(page, 'With a region redrawn')
  assert.deepEqual(await rows(page), corrected)
})

test('a mistake shows its better line, goes into the files, and can be tried again', async () => {
  const {page} = here
  await drop(page, THREE_PLAYS.replace(/\)\s*$/, ';B[ba];W[hi])'))
  await control(page, 'tab-mistakes').click()
  assert.match(await exported(page, 'report'), /Move 1: Black lost 2.0 points \(a missed sente\)/)
  assert.match(await exported(page, 'save'), /B9 loses 2.0 against H1/)
  await control(page, 'previous-mistake').click()
  await page.locator('.layer .shown[data-at=F1]').waitFor()
  await page.locator('.layer .blamed[data-at=B9]').waitFor()
  await control(page, 'again').click()
  await status(page, 'Your move')
  await click(page, 'H1')
  await page.getByText('H1 loses nothing').waitFor()
  await listed(page, 2)
  await control(page, 'finish').click()
  await status(page, 'White wins by 1')
})

test('on a phone the board stays in view, with the best moves and a group’s fate', async () => {
  const page = await visitor(here.browser, here.server, {viewport: {width: 360, height: 640}})
  await drop(page, '(;SZ[9]AB[ah:dh][di]AW[ag:eg][eh][ei])')
  await control(page, 'tab-moves').click()
  await page.locator('.choices tbody tr').first().waitFor()
  await page.locator('.layer .owned').first().waitFor()
  await click(page, 'D1')
  await control(page, 'life-W').filter({hasText: 'dead'}).click()
  await page.locator('.layer .shown[data-at=B1]').waitFor()
  await control(page, 'save').scrollIntoViewIfNeeded()
  const {y, height} = await page.locator('.board').boundingBox()
  assert.ok(y >= 0 && y + height < 400 && (await page.evaluate(() => scrollY)) > 0)
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360)
  await page.context().close()
})

test('the position that the first release kept in the browser becomes a study', async () => {
  const {page} = here
  const marks = {within: [], alive: [], dead: ['A1']}
  const own = {
    record: '(;SZ[5];B[cc];W[bb])',
    at: 1,
    coupons: null,
    line: ['D4', 'white A1'],
    marks,
  }
  await page.goto('#/')
  await page.evaluate(own => localStorage.setItem('yose.1.study', JSON.stringify(own)), own)
  await page.goto('#/study/own')
  await page.locator('.layer .dead[data-at=A1]').waitFor()
  assert.equal(await stones(page), 'BC3 WA1 WD4')
  assert.match(page.url(), /study\/\w{32}$/)
})

test('a PGN record is played on, in Chinese notation on a Chinese page', async () => {
  const page = await visitor(here.browser, here.server, {locale: 'zh-CN'})
  await drop(page, '[Game "Chinese Chess"]\n1. H2-E2 H9-G7 2. H0-G2 *')
  await page.locator('[name=seat-W]').selectOption('here')
  await control(page, 'start').click()
  await listed(page, 3)
  const moves = await page.locator('.moves li').allTextContents()
  assert.deepEqual(
    moves.map(text => /^[\d.]*/.exec(text)[0]),
    ['1.', '', '2.'],
  )
  assert.equal(await page.locator('.layer .file').count(), 18)
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    control(page, 'pgn').selectOption('chinese'),
  ])
  assert.match(readFileSync(await download.path(), 'utf8'), /1\. 炮二平五 马８进７/)
  await page.context().close()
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
  await page.locator('.about', {hasText: `${name} – <b>W</b> {}`}).waitFor()
  assert.equal(await control(page, 'comment').inputValue(), comment)
  assert.equal(await page.locator('main :is(img, script), .about b').count(), 0)
  assert.equal(await page.evaluate(() => window.hacked), undefined)

  await control(page, 'tab-mistakes').click()
  await page.locator('.totals').waitFor()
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
  await page.locator('.summary', {hasText: 'Moves that lost nothing: 3 of 3'}).waitFor()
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
  await control(page, 'tab-mistakes').click()
  await control(page, 'curves').click()
  await control(page, 'tab-endgame').click()
  await page.locator('.note', {hasText: /\d positions/}).waitFor()
  await control(page, 'analysis').click()
  await page.locator('.findings:not(.progress)', {hasText: 'Cancelled'}).waitFor()
})
