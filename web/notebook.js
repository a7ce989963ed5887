// A study's tree and the user's place in it. Every change can be undone, and is saved.

import {SET_UP, TreeNode, parse, write} from './tree.js'

/** @import {Saver} from './saving.js' */
/** @import {Grid} from './tree.js' */
/** @import {Step} from './types.js' */
/** @typedef {{record: string, place: number}} Snapshot */

const MOST_UNDOS = 200

export class Notebook {
  /** @type {Snapshot[]} */
  past = []
  /** @type {Snapshot[]} */
  future = []
  /** @type {TreeNode | null} The node whose comment was changed last, and nothing since. */
  #typedAt = null

  /** @param {Saver} saver @param {Grid} grid */
  constructor(saver, grid) {
    this.saver = saver
    this.grid = grid
    this.node = this.root = parse(saver.record)
  }

  /** The present node's number in the order of the file. */
  get place() {
    return this.root.all().indexOf(this.node)
  }

  /** @param {TreeNode | null | undefined} node */
  go(node) {
    if (!node) return
    for (const step of node.path()) if (step.parent) step.parent.visited = step
    this.node = node
  }

  #snapshot() {
    return {record: this.saver.record, place: this.place}
  }

  /** @param {() => void} edit */
  change(edit, isUndoable = true) {
    const [before, written] = [this.#snapshot(), write(this.root)]
    edit()
    const record = write(this.root)
    if (record === written) return
    if (isUndoable) this.past = [...this.past, before].slice(-MOST_UNDOS)
    this.future = []
    this.#typedAt = null
    this.saver.save(record)
  }

  /** @param {Snapshot[]} from @param {Snapshot[]} to */
  #travel(from, to) {
    const then = from.pop()
    if (!then) return
    to.push(this.#snapshot())
    this.root = parse(then.record)
    this.go(this.root.all()[then.place])
    this.saver.save(then.record)
  }

  undo() {
    this.#travel(this.past, this.future)
  }

  redo() {
    this.#travel(this.future, this.past)
  }

  /** A new node after the present one, which starts with its corrections. */
  #extend() {
    const {within, alive, dead, regions} = this.node.corrections()
    this.go(new TreeNode(this.node))
    this.node.correct({within, alive, dead, regions})
  }

  /** Plays moves, by the variations that have them already. @param {Step[]} steps */
  play(steps) {
    const follow = (/** @type {Step} */ {colour, action}) => {
      const letters = this.grid.letters(action)
      const isSame = (/** @type {TreeNode} */ child) =>
        child
          .steps(this.grid)
          .some(it => it.colour === colour && this.grid.letters(it.action) === letters)
      const known = this.node.children.find(isSame)
      if (known) return this.go(known)
      this.#extend()
      this.node.properties.unshift([colour, [letters]])
    }
    this.change(() => steps.forEach(follow))
  }

  /** Set-up gets a node of its own, so that no move of the tree comes to stand on another board. */
  #toSetUp() {
    if (this.node.moves().length > 0 || this.node.children.length > 0) this.#extend()
  }

  /** @param {string} point @param {string} stone `black`, `white` or `empty`. */
  put(point, stone) {
    this.change(() => {
      this.#toSetUp()
      for (const [name, own] of SET_UP) {
        const isNeeded = own !== 'empty' || this.node !== this.root
        this.node.include(name, point, own === stone && isNeeded, this.grid)
      }
    })
  }

  /** @param {string} colour */
  giveTurn(colour) {
    this.change(() => {
      this.#toSetUp()
      this.node.set('PL', [colour])
    })
  }

  /** @param {TreeNode} node @param {string} text */
  comment(node, text) {
    this.change(() => node.set('C', text ? [text] : []), this.#typedAt !== node)
    this.#typedAt = node
  }

  /** Takes any mark off a point, or else gives it a triangle or the next free letter.
   * @param {string} point @param {string} kind `TR` or `LB`. */
  mark(point, kind) {
    const {node, grid} = this
    const [labels, letters] = [node.values('LB'), grid.letters(point)]
    const shapes = ['TR', 'CR', 'SQ', 'MA'].filter(name => node.points(name, grid).includes(point))
    const others = labels.filter(label => !label.startsWith(letters))
    const free = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].find(
      letter => !labels.some(label => label.slice(3) === letter),
    )
    this.change(() => {
      shapes.forEach(name => node.include(name, point, false, grid))
      if (others.length < labels.length) node.set('LB', others)
      else if (shapes.length > 0) return
      else if (kind === 'TR') node.include(kind, point, true, grid)
      else node.set('LB', [...labels, `${letters}:${free ?? '?'}`])
    })
  }

  /** @param {Parameters<TreeNode['correct']>[0]} change */
  correct(change) {
    this.change(() => this.node.correct(change))
  }

  /** Removes the present node and all that follows it. */
  cut() {
    const {node} = this
    this.change(() => {
      if (!node.parent) return
      node.parent.children = node.parent.children.filter(child => child !== node)
      this.node = node.parent
    })
  }

  /** Makes the way to the present node the main line. */
  promote() {
    this.change(() => {
      for (const node of this.node.path()) {
        if (!node.parent) continue
        node.parent.children = [node, ...node.parent.children.filter(child => child !== node)]
      }
    })
  }
}
