// The shapes of the server's answers, as docs/serve.md lists them. Only the type checker reads this.

export interface Option {
  name: string
  default: string
  help: string
  choices: string[]
}

export interface Game {
  name: string
  title: string
  chinese: string | null
  family: 'go' | 'board'
  description: string
  rules: string
  notes: string[]
  reconstruction: boolean
  options: Option[]
  handicap: boolean
  clock: boolean
  svg: string
}

export interface Link {
  seat: string | null
  token: string
}

export interface Preview {
  seats: {name: string; colour: string}[]
  svg: string
  rules: Section[]
}

/** A part of a game's rules. */
export interface Section {
  heading: string
  lines: string[]
  diagrams: {svg: string; caption: string}[]
}

export interface Action {
  name: string
  verb: string
  from?: string | null
  to?: string | null
  choice?: string | null
}

export interface Seat {
  name: string
  colour: string
  partners: string[]
  level: number | null
  due: boolean
  absent: boolean
  /** Whether the person has removed the game, or has no page open. */
  left: boolean
  away: boolean
  accepted: boolean
  resigning: boolean
  /** All the time that is left, with every period of byo-yomi. */
  seconds: number | null
  periods: number
  period: number
  clock_runs: boolean
}

export interface Man {
  seat: string
  name: string
  letter: string
  glyph: string
  count: number
}

export interface News {
  seat: string
  text: string
  chinese: string | null
  coupon: number | null
  /** Why the try failed, for its mover. */
  refusal?: string
  /** In a board game: the piece that moves, those that leave the board, and how many change side. */
  piece?: string
  taken?: string[]
  turned?: number
  swap?: true
  /** The die of black-hole xiangqi. */
  face?: number
  /** A card that could not be used. */
  wasted?: true
}

export type BySeat<T> = Record<string, T | undefined>

export interface Details {
  captures?: BySeat<number>
  coupons?: number[]
  coupons_taken?: BySeat<number[]>
  clean_up?: boolean
  phase?: string
  bases?: BySeat<string[]>
  bonus?: BySeat<number>
  hidden?: BySeat<string>
  scanned?: BySeat<boolean>
  piles?: BySeat<Record<string, number>>
  card?: string
  stones_left?: number
  areas?: BySeat<number>
  resigned?: string[]
  penalties?: BySeat<number>
  illegal_moves?: BySeat<number>
  last_move?: string | null
  last_took?: number
  target?: number
}

export interface State {
  version: number
  game: string
  title: string
  seat: string | null
  seats: Seat[]
  phase: 'play' | 'count' | 'over'
  veiled: boolean
  blindfolded: boolean
  svg: string
  komi: number
  details: Details
  pieces: {
    board: Record<string, Man | undefined>
    in_hand: Man[]
    fen: string | null
    check: boolean
    steps: number | null
    removals: number | null
    armies: Man[]
    points: [number, number] | null
    facing: boolean
    /** Whether a pass would end the game with a count. */
    pass_counts: boolean
  } | null
  card: {stones: [number, number][]; fits: string[][]} | null
  actions: Action[]
  moves: number
  news: News[]
  undo: string | null
  count: [string, number, number][]
  result: {
    text: string
    winners: string[]
    score: number
    reason: string
    certainty: Grade | null
  } | null
  dead: string[]
  first_game: number | null
  /** The result of the match of Coupon Go that this game has ended. */
  match: {winners: string[]; score: number} | null
  lessons: [number, Lesson][] | null
  account: Account | null
  problem: 'live' | 'kill' | null
  next: string | null
  fault: string | null
  unsaved: string | null
}

/** A game that this browser has a link to. */
export interface Remembered {
  tokens: string[]
  invitations: Link[]
  game: string
  title: string
  moves: number
  over: boolean
  when: number
}

/** Fills `main`, and works until the signal says that the user has gone elsewhere. */
export type View = (main: HTMLElement, signal: AbortSignal, argument: string) => Promise<void>

export type Grade = 'exact' | 'assumed' | 'estimated'

/** A position to study, as the server takes it. */
export interface Query {
  record: string
  at: number | null
  coupons: string | null
  line: string[]
  marks?: Corrections
}

export interface Corrections {
  within: string[]
  alive: string[]
  dead: string[]
  regions: string[][]
}

/** A kept study, less its record. */
export interface Heading {
  token: string
  name: string
  version: number
}

export interface Draft {
  name: string
  record: string
  version: number
  writer: string
}

export interface Example {
  name: string
  title: string
  about: string
  record: string
  at: number
  svg: string
}

export interface Position {
  svg: string
  moves: number
  at: number
  info: Record<string, string | undefined>
  comment: string | null
  to_move: 'B' | 'W'
  legal: string[]
  chains: string[][]
  size: [number, number]
  komi: number
  details: Details
}

export interface Step {
  colour: string
  action: string
}

export interface Region {
  letter: string
  points: string[]
  mean: string
  temperature: string
  swing: string | null
  kind: string
  certainty: Grade
  lines: Record<string, Step[]>
  range: {temperature: [string, string]} | null
  kos: string
  tint: string
  svg: string | null
}

export interface Analysis {
  svg: string
  is_open: boolean
  /** Whether too little of the board is decided for an endgame. */
  is_early: boolean
  regions: Region[]
  unsolved: {letter: string; points: string[]; reason: string}[]
  play: {
    value: string | null
    best: string[]
    net_choice: string | null
    certainty: Grade | null
    line?: Step[]
  }
}

/** Leads and ownership are Black's. */
export interface Search {
  visits: number
  lead: number
  is_endgame: boolean
  moves: Choice[]
  ownership: Record<string, number>
}

export interface Choice {
  action: string
  lead: number
  loss: number
  visits: number
  line: Step[]
}

export interface Group {
  colour: string
  stones: string[]
  certainty: Grade
  attacker_first: Outcome
  defender_first: Outcome
}

export interface Outcome {
  result: string
  best: string[]
  steps: Step[]
}

export interface Review {
  length: number
  totals: Record<'B' | 'W', {lost: number}>
  moves: ReviewedMove[]
}

export interface ReviewedMove {
  number: number
  colour: string
  played: string
  lost: number
  lost_range: [number, number]
  is_mistake: boolean
  kind: 'point' | 'danger' | 'defence' | 'idle' | 'sente' | 'smaller' | 'local' | 'order' | null
  better: string | null
  better_line: string[]
}

/** A practice game's first result, as Black's lead with half its range, and what has changed it. */
export interface Account {
  first: number
  range: number
  certainty: Grade
  lost: number
  regained: number
}

export interface Lesson {
  played: {action: string; gain: string; kind: string | null}
  best: {action: string; gain: string; kind: string | null} | null
  loss: string | null
  range: [number, number] | null
  regained: number
  fate: string | null
  certainty: Grade | null
  reason: string
  line: Step[]
  svg: string | null
}

/** The stronger net that `GET net` offers. */
export interface NetOffer {
  name: string
  bytes: number
  licence: string
  may_fetch: boolean
}
