// @ts-check
// A secret link lets its holder in as soon as a person has it on the screen. A preview that is drawn unseen does not.
import { byId } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (byId("enter"));
const isUnseen = () => document.hidden || ("prerendering" in document && document.prerendering);
const enter = () => isUnseen() || form.submit();

// A phone that moves to the site's lasting address comes in there.
if (!(document.getElementById("lasting") && (await (await import("../lasting.js")).isMoving))) {
  for (const name of ["visibilitychange", "prerenderingchange"]) document.addEventListener(name, enter);
  enter();
}
