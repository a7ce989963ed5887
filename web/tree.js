// A game tree as SGF has it. It reads only what the server writes, which has put any file in order,
// and keeps every property. Nothing recurses, as a tree may be thousands of nodes deep.

import {COLUMNS, place} from './board.js'

/** @import {Corrections, Query, Step} from './types.js' */

/** The property that holds a position's corrections. */
const CORRECTIONS = 'YK'
/** What no position depends on. */
const REMARKS = ['C', 'GC', 'LB', 'TR', 'CR', 'SQ', 'MA', 'YW', 'YR', 'BM', 'DO', CORRECTIONS]
/** What some files say only in their second node. */
const TERMS = ['SZ', 'KM', 'RU', 'HA']
/** @type {[string, string][]} */
export const SET_UP = [
  ['AE', 'empty'],
  ['AB', 'black'],
  ['AW', 'white'],
]

/** The board's size, by which SGF's two letters and a vertex name the same point. */
export class Grid {
  /** @param {[number, number]} size */
  constructor([width, height]) {
    this.width = width
    this.height = height
  }

  /** @param {string} action A vertex, or anything else for a pass. */
  letters(action) {
    if (!/\d$/.test(action)) return ''
    const [column, row] = place(action)
    return String.fromCharCode(97 + column, 96 + this.height - row)
  }

  /** The vertices of a point or a rectangle. @param {string} value */
  vertices(value) {
    const [first, last = first] = value.trim().toLowerCase().split(':')
    const span = (/** @type {number} */ at, /** @type {number} */ length) => {
      const ends = [first, last].map(letters => letters.charCodeAt(at) - 97)
      const isInside = (/** @type {number} */ index) =>
        index >= Math.min(...ends) && index <= Math.max(...ends)
      return first.length === 2 ? [...Array(length).keys()].filter(isInside) : []
    }
    return span(1, this.height).flatMap(down =>
      span(0, this.width).map(column => COLUMNS.charAt(column) + (this.height - down)),
    )
  }
}

export class TreeNode {
  /** @type {[string, string[]][]} Each name with its values, escapes and all. */
  properties = []
  /** @type {TreeNode[]} The main one first. */
  children = []
  /** @type {TreeNode | undefined} The child by which the user last went on. */
  visited

  /** @param {TreeNode | null} parent */
  constructor(parent) {
    this.parent = parent
    parent?.children.push(this)
  }

  /** @param {string} name */
  values(name) {
    const own = this.properties.filter(property => property[0] === name)
    return own.flatMap(([, values]) =>
      values.map(value => value.replace(/\\(.)/gs, (_, next) => (next === '\n' ? '' : next))),
    )
  }

  /** With no values, the property goes. @param {string} name @param {string[]} texts */
  set(name, texts) {
    this.properties = this.properties.filter(property => property[0] !== name)
    const values = texts.map(text => text.replace(/[\\\]]/g, '\\$&'))
    if (values.length > 0) this.properties.push([name, values])
  }

  /** @param {string} name @param {Grid} grid */
  points(name, grid) {
    return this.values(name).flatMap(value => grid.vertices(value))
  }

  /** Puts a point in the list of that name, or takes it out.
   * @param {string} name @param {string} point @param {boolean} isIn @param {Grid} grid */
  include(name, point, isIn, grid) {
    const others = this.points(name, grid).filter(own => own !== point)
    const all = isIn ? [...others, point] : others
    this.set(
      name,
      all.map(own => grid.letters(own)),
    )
  }

  /** The properties of its moves, of which there is nearly always one or none. */
  moves() {
    const names = this.values('YA').length > 0 ? ['YA'] : ['B', 'W']
    return this.properties.filter(([name]) => names.includes(name))
  }

  /** @param {Grid} grid @returns {Step[]} */
  steps(grid) {
    return this.properties
      .filter(([name]) => name === 'B' || name === 'W')
      .map(([colour, [value]]) => ({colour, action: grid.vertices(value)[0] ?? 'pass'}))
  }

  /** The nodes from the root to here. */
  path() {
    const path = []
    for (let node = /** @type {TreeNode | null} */ (this); node; node = node.parent) path.push(node)
    return path.reverse()
  }

  /** How many moves lead here. */
  number() {
    return this.path().reduce((sum, node) => sum + node.moves().length, 0)
  }

  next() {
    return this.children.find(child => child === this.visited) ?? this.children.at(0)
  }

  /** The whole line through here, going on as the user last did, or by the main line. */
  line(isMain = false) {
    const line = this.path()
    const onward = (/** @type {TreeNode} */ node) => (isMain ? node.children.at(0) : node.next())
    for (let node = onward(this); node; node = onward(node)) line.push(node)
    return line
  }

  /** It and all that follows it, in the order of the file. */
  all() {
    const [all, waiting] = /** @type {TreeNode[][]} */ ([[], [this]])
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      all.push(node)
      for (const child of node.children.toReversed()) waiting.push(child)
    }
    return all
  }

  /** @returns {Corrections & {coupons: string | null}} */
  corrections() {
    const all = this.values(CORRECTIONS).map(value => value.split(' '))
    const named = (/** @type {string} */ name) =>
      all.filter(words => words[0] === name).map(words => words.slice(1))
    const [within, alive, dead] = ['within', 'alive', 'dead'].map(name => named(name).flat())
    return {
      within,
      alive,
      dead,
      regions: named('region'),
      coupons: named('coupons')[0]?.[0] ?? null,
    }
  }

  /** @param {Partial<ReturnType<TreeNode['corrections']>>} change */
  correct(change) {
    const {within, alive, dead, regions, coupons} = {...this.corrections(), ...change}
    const all = [
      ['within', ...within],
      ['alive', ...alive],
      ['dead', ...dead],
      ...regions.map(points => ['region', ...points]),
      coupons ? ['coupons', coupons] : [],
    ]
    this.set(
      CORRECTIONS,
      all.filter(words => words.length > 1).map(words => words.join(' ')),
    )
  }
}

/** @param {[string, string[]][]} properties */
function spell(properties) {
  return `;${properties.map(([name, values]) => `${name}[${values.join('][')}]`).join('')}`
}

/** @param {string} sgf */
export function parse(sgf) {
  /** @type {(TreeNode | null)[]} */
  const forks = []
  /** @type {TreeNode | null} */
  let node = null
  let root
  for (const [word, value] of sgf.matchAll(/[();]|[A-Z]+|\[([^\\\]]*(?:\\.[^\\\]]*)*)\]/gs)) {
    if (word === '(') forks.push(node)
    else if (word === ')') node = forks.pop() ?? null
    else if (word === ';') node = new TreeNode(node)
    else if (value === undefined) node?.properties.push([word, []])
    else node?.properties.at(-1)?.[1].push(value)
    root ??= node
  }
  if (!root) throw new Error('no SGF game found')
  return root
}

/** @param {TreeNode} root */
export function write(root) {
  /** @type {(TreeNode | string)[]} */
  const waiting = [')\n', root]
  let text = '('
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    if (typeof item === 'string') {
      text += item
      continue
    }
    text += spell(item.properties)
    if (item.children.length === 1) waiting.push(item.children[0])
    else for (const child of item.children.toReversed()) waiting.push(')', child, '\n(')
  }
  return text
}

/** The record of one line, with nothing that its positions do not depend on. @param {TreeNode[]} line */
export function record(line) {
  const nodes = line.map(node => node.properties.filter(([name]) => !REMARKS.includes(name)))
  const second = line[0].children.at(0)
  if (line.length === 1 && second?.moves().length === 0) {
    const isMissing = (/** @type {string} */ name) => line[0].values(name).length === 0
    nodes[0].push(...second.properties.filter(([name]) => TERMS.includes(name) && isMissing(name)))
  }
  return `(${nodes.map(spell).join('')})`
}

/** The last node of a line before its move number `moves + 1`. @param {TreeNode[]} line @param {number} moves */
export function nodeAfter(line, moves) {
  let count = 0
  return line.filter(node => (count += node.moves().length) <= moves).at(-1) ?? line[0]
}

/**
 * A node's position as the server takes it, less its corrections.
 * @param {TreeNode} node
 * @param {Grid} grid
 * @returns {Query}
 */
export function queryOf(node, grid) {
  const path = node.path()
  // What a record cannot hold follows it as a line: a stack laid on the board, and stones set up in
  // Coupon Go, which would start that game afresh.
  const edited =
    path[0].values('YV').length > 0 &&
    path.find(
      own =>
        own.parent &&
        own.moves().length === 0 &&
        own.values('YD').length === 0 &&
        setUp(own, grid).length > 0,
    )?.parent
  const stacked = path.findLast(own => own.corrections().coupons)
  const base = stacked ?? (edited || node)
  const recorded = base.path()
  const line = path
    .slice(recorded.length)
    .flatMap(own => [
      ...setUp(own, grid),
      ...own.values('PL').map(colour => `turn ${colour}`),
      ...own.steps(grid).flatMap(({colour, action}) => [`turn ${colour}`, action]),
    ])
  // The next move tells whose turn it is.
  const next = base.children.at(0)?.steps(grid).at(0)
  const hint = next && base.values('PL').length === 0 ? `;${next.colour}[])` : ')'
  const coupons = stacked?.corrections().coupons ?? null
  return {record: record(recorded).slice(0, -1) + hint, at: base.number(), coupons, line}
}

/** @param {TreeNode} node @param {Grid} grid */
function setUp(node, grid) {
  return SET_UP.flatMap(([name, stone]) => node.points(name, grid).map(at => `${stone} ${at}`))
}
