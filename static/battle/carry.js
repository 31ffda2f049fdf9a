// @ts-check
// A game that is under way on this device goes along into the battle that opponents join.
import { byId } from "../dom.js";
import { keptLog } from "./kept.js";
import { byTime, fold, standing } from "./marks.js";

const offer = byId("so-far");
const marks = keptLog(offer.dataset.home ?? "")
  .read()
  .marks.sort(byTime);
const { values } = fold(standing(marks));
const box = /** @type {HTMLInputElement} */ (offer.querySelector("input"));

if (marks.some((mark) => mark.label)) {
  Object.assign(box, { value: JSON.stringify(marks), checked: !values.end });
  offer.hidden = false;
  // A game that is under way was played with the plain scenario, so none is rolled unless the player asks.
  const scenario = document.getElementById("scenario");
  if (box.checked && scenario instanceof HTMLSelectElement && scenario.value === "roll") {
    scenario.value = offer.dataset.scenario ?? "";
  }
}
