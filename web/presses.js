// A double click, a double tap or a key that is held down does one thing. By its second press the
// page may show another control, or the next player's, in the same place.

/** How near two taps are that make a double tap, in milliseconds and pixels. */
const [SOON, NEAR] = [350, 16]
/** A click with no press, as a screen reader makes, repeats nothing after this long. */
const LONG_AGO = 600

/** When the present run of presses last acted. */
let acted = -Infinity
/** @type {PointerEvent | undefined} */
let last

/** @param {boolean} isRepeat */
function press(isRepeat) {
  if (!isRepeat) acted = -Infinity
}

/** @param {PointerEvent} event */
function touch(event) {
  const distance = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY)
  const isQuick = last !== undefined && event.timeStamp - last.timeStamp < SOON
  last = event
  if (event.pointerType !== 'mouse') press(isQuick && Number(distance) < NEAR)
}

addEventListener('pointerdown', touch, true)
// For a mouse, the system says what a double click is.
addEventListener(
  'mousedown',
  event => last?.pointerType === 'mouse' && press(event.detail > 1),
  true,
)
addEventListener('keydown', event => press(event.repeat), true)

/** Whether the present press may act: it may not if it repeats one that has. */
export function claim() {
  const isSpent = performance.now() - acted < LONG_AGO
  acted = performance.now()
  return !isSpent
}
