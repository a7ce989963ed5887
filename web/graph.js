// The part of a game tree around the present node, as a picture. A click goes to a node.

import {s} from './dom.js'
import {t} from './words.js'

/** @import {TreeNode} from './tree.js' */

const [PITCH, COLUMNS, ROWS] = [26, 17, 4]

/**
 * Each node's column and row. A variation takes the highest row that is free along its length.
 * @param {TreeNode} root
 */
function arrange(root) {
  /** @type {Map<TreeNode, [number, number]>} */
  const places = new Map()
  /** @type {number[]} By column, the first free row. */
  const free = []
  for (const first of root.all()) {
    if (places.has(first)) continue
    const start = first.parent ? (places.get(first.parent)?.[0] ?? 0) + 1 : 0
    const run = []
    for (let node = /** @type {TreeNode | undefined} */ (first); node; node = node.children[0])
      run.push(node)
    const from = Math.max(0, start - 1)
    const row = free.slice(from, start + run.length).reduce((a, b) => Math.max(a, b), 0)
    run.forEach((node, index) => places.set(node, [start + index, row]))
    for (let column = from; column < start + run.length; column++) free[column] = row + 1
  }
  return places
}

/**
 * @param {TreeNode} root
 * @param {TreeNode} now
 * @param {Set<TreeNode>} mistakes
 * @param {(node: TreeNode) => unknown} go
 */
export function graph(root, now, mistakes, go) {
  const places = arrange(root)
  const [nowColumn, nowRow] = places.get(now) ?? [0, 0]
  const [left, top] = [Math.max(0, nowColumn - (COLUMNS >> 1)), Math.max(0, nowRow - ROWS + 2)]
  const centre = (/** @type {TreeNode} */ node) =>
    (places.get(node) ?? [0, 0]).map((at, axis) => (at - (axis ? top : left) + 0.5) * PITCH)
  const near = [...places].filter(([, [column]]) => column >= left && column <= left + COLUMNS)
  const rows = Math.min(
    ROWS,
    near.reduce((most, [, [, row]]) => Math.max(most, row - top + 1), 1),
  )
  const edges = near.flatMap(([node]) => {
    if (!node.parent) return []
    const [[x, y], [toX, toY]] = [centre(node.parent), centre(node)]
    return `M${x} ${y}V${Math.max(y, toY - PITCH / 2)}L${x + PITCH / 2} ${toY}H${toX}`
  })
  const stone = (/** @type {TreeNode} */ node) => {
    const [x, y] = centre(node)
    const colour = node.moves()[0]?.[0] ?? 'set-up'
    const marks = [node === now && 'now', mistakes.has(node) && 'mistake'].filter(Boolean)
    return s(
      'g',
      {
        class: `node ${colour} ${marks.join(' ')}`,
        transform: `translate(${x} ${y})`,
        click: () => go(node),
      },
      s('rect', {x: -13, y: -13, width: 26, height: 26, rx: 6}),
      s('circle', {r: colour === 'set-up' ? 6 : 10.5}),
      colour !== 'set-up' && s('text', {dy: '.35em'}, node.number()),
      node.values('C').length > 0 && s('circle', {class: 'remark', cx: 9, cy: -9, r: 3}),
    )
  }
  const shown = near.filter(([, [, row]]) => row >= top && row < top + rows)
  return s(
    'svg',
    {
      viewBox: `0 0 ${COLUMNS * PITCH} ${rows * PITCH}`,
      role: 'img',
      'aria-label': t('The game tree'),
    },
    s('path', {d: edges.join('')}),
    shown.map(([node]) => stone(node)),
  )
}
