// Drag a row by its grip: among those of its role, or into another group. Its buttons do the same.
import { queue } from "../queue.js";

const NEAR_THE_EDGE = 70;
let drag = null;

const idOf = (row) => row.id.slice(2);
const scrolled = () => scrollY + document.getElementById("list").scrollTop;
const isGroup = (row) => row.firstElementChild.matches(".group");

function roleOf(row) {
  while (row && !row.matches(".role")) row = row.previousElementSibling;
  return row?.firstChild.textContent;
}

/** The row under the pointer, and the side of it on which the dragged one would land. */
function landing({ x, y, row }) {
  const under = document.elementFromPoint(x, y);
  // A thumb that overshoots a role, on to its heading or the next, means its first or last place.
  const neighbours = under?.closest(".role") ? [under.closest(".role").nextElementSibling, under.closest(".role").previousElementSibling] : [];
  let over = neighbours.find((one) => one?.matches(".row") && roleOf(one) === roleOf(row)) ?? under?.closest("[data-place]");
  if (isGroup(row)) over = over?.parentElement.closest("[data-place]") ?? over;
  if (!over || row.contains(over)) return null;
  const box = over.getBoundingClientRect();
  if (roleOf(over) === roleOf(row) && isGroup(over) === isGroup(row)) return { over, side: y < box.top + box.height / 2 ? "before" : "after" };
  const group = isGroup(over) ? over : over.parentElement.closest("[data-place]");
  return group && !group.contains(row) ? { over: group, side: "into" } : null;
}

function mark(place) {
  if (drag.place) delete drag.place.over.dataset.landing;
  drag.place = place;
  if (place) place.over.dataset.landing = place.side;
}

function follow() {
  if (!drag) return;
  if (drag.hasMoved) {
    const list = document.getElementById("list");
    const { top, bottom } = queue.page.wide.matches ? list.getBoundingClientRect() : { top: 50, bottom: innerHeight };
    const push = drag.y < top + NEAR_THE_EDGE ? -12 : drag.y > bottom - NEAR_THE_EDGE ? 12 : 0;
    (queue.page.wide.matches ? list : window).scrollBy(0, push);
    drag.row.dataset.dragged = "";
    drag.row.style.translate = `0 ${drag.y - drag.from + scrolled() - drag.scrolled}px`;
    mark(landing(drag));
  }
  requestAnimationFrame(follow);
}

function end(isDropped) {
  const { row, hasMoved } = drag;
  const place = isDropped && hasMoved ? landing(drag) : null;
  mark(null);
  delete row.dataset.dragged;
  row.removeAttribute("style");
  drag = null;
  if (!place) return;
  const form = { do: row.dataset.place, target: idOf(place.over), side: place.side, seen: queue.page.shown() };
  queue.add({ home: queue.page.home, url: location.pathname, form, label: `Move ${row.querySelector(".name b").textContent}` });
}

addEventListener("pointerdown", (event) => {
  if (!event.target.matches(".grip") || drag) return;
  event.target.setPointerCapture(event.pointerId);
  drag = { row: event.target.closest(".row"), from: event.clientY, scrolled: scrolled(), x: event.clientX, y: event.clientY };
  follow();
});
addEventListener("pointermove", ({ clientX: x, clientY: y }) => drag && Object.assign(drag, { x, y, hasMoved: drag.hasMoved || Math.abs(y - drag.from) > 6 }));
addEventListener("pointerup", () => drag && end(true));
addEventListener("pointercancel", () => drag && end(false));
addEventListener("keydown", ({ key }) => drag && key === "Escape" && end(false));
addEventListener("click", (event) => event.target.matches(".grip") && event.preventDefault());
