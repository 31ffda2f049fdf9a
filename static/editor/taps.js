// The page changes under a finger. A tap must still land on what the player aimed at.
const DOUBLE_TAP = 500;
const CONTROL = "a, button, summary";
const CHANGES_THE_PAGE = "[data-edits] button, [data-picker], [data-close]";
let last = null;
let lifted = Promise.resolve();
let lift = () => {};
let reach = 0;

const meaning = (control) => control?.value ?? control?.href;
const scrolled = () => `${scrollY} ${document.querySelector("dialog[open]")?.scrollTop || 0}`;
const noteScroll = () => last && (last.scrolled = scrolled());

addEventListener("pointerdown", (event) => {
  reach = event.pointerType === "touch" ? 24 : 2;
  lift();
  lifted = new Promise((resolve) => setTimeout((lift = resolve), 1000));
});
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(lift, 30)); // After its click.

addEventListener("click", (event) => {
  if (!event.detail) return; // The keyboard, or a script.
  const { clientX: x, clientY: y } = event;
  const control = event.target.closest(CONTROL);
  const gap = performance.now() - last?.time;
  const isNear = () => Math.hypot(x - last.x, y - last.y) <= reach && scrolled() === last.scrolled;
  if (gap < DOUBLE_TAP && (event.detail > 1 || isNear())) {
    const isIntact = last.control.isConnected && meaning(last.control) === last.meaning;
    const isStillThere = isIntact && document.elementFromPoint(last.x, last.y)?.closest(CONTROL) === last.control;
    // data-repeats is the least gap between two taps that both count.
    const counts = isIntact && gap >= Number(last.control.dataset.repeats);
    if (!isStillThere || (control === last.control && !counts)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      last.time = performance.now();
      if (counts && last.control.getClientRects().length) last.control.click();
      return;
    }
  }
  last = control?.matches(CHANGES_THE_PAGE) ? { control, meaning: meaning(control), x, y, time: performance.now() } : null;
  setTimeout(noteScroll);
}, true);

export const taps = {
  /** A tap is lost if its button moves half-way, so an answer waits for this. */
  landed: () => lifted,
  lastTapped: () => last?.control,
  /** A player who saw no answer may be tapping again just as it takes the button away. */
  answered() {
    noteScroll();
    const isGone = last && !(last.control.getClientRects().length && meaning(last.control) === last.meaning);
    if (isGone && !last.wasAnswered) Object.assign(last, { time: performance.now(), wasAnswered: true });
  },
};
