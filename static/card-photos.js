// @ts-check
// Sends a card's photo as soon as it is chosen, shrunk on the device, and shows it to type from.
import { all, byId, make } from "./dom.js";

const LONGER_SIDE = 1400; // As in rosters/photos/images.py.
const [sides] = all(".card-photos");
const form = /** @type {HTMLFormElement} */ (sides.closest("form"));
const ticks = [...sides.querySelectorAll("input")].filter((input) => input.type === "checkbox");
let sending = 0;

/** @param {string} words */
const say = (words) => Object.assign(byId("photo-trouble"), { textContent: words, hidden: !words });

/** @param {File} file */
async function shrunk(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGER_SIDE / Math.max(image.width, image.height));
  const canvas = make("canvas", { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" }).fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return /** @type {Promise<Blob>} */ (
    new Promise((made) => canvas.toBlob((blob) => blob && made(blob), "image/jpeg", 0.9))
  );
}

/** @param {File} file Gives the photo's id, or says why there is none. */
async function upload(file) {
  const picture = await shrunk(file).catch(() => null);
  if (!picture) throw new Error("This browser cannot read that file as a picture. Try a JPEG or a PNG.");
  const body = new FormData();
  body.set("csrfmiddlewaretoken", `${new FormData(form).get("csrfmiddlewaretoken")}`);
  body.set("file", picture, "card.jpg");
  const options = { method: "POST", body, headers: { "HX-Request": "true" } };
  const response = await fetch(sides.dataset.sendsTo ?? "", options).catch(() => null);
  const answer = (await response?.text()) ?? "";
  if (/^[0-9a-f]{24}$/.test(answer)) return answer;
  const isRefused = response?.headers.has("Muster-Refusal");
  throw new Error(isRefused ? answer : "A photo needs a signal. Choose it again when you have one.");
}

function showPhotos() {
  for (const tick of ticks) tick.closest(".ticks")?.toggleAttribute("hidden", !tick.value);
  const addresses = ticks.filter((tick) => tick.checked).map((tick) => `/photos/${tick.value}.jpg`);
  const images = addresses.map((src, at) => make("img", { src, alt: `Photo ${at + 1} of this card` }));
  byId("photos-shown").replaceChildren(...images.map((image) => make("div", { className: "card-photo" }, image)));
}

/** @param {number} change The card is saved only once its photos are there. */
function countSending(change) {
  sending += change;
  for (const button of all("button[type=submit]", form)) button.toggleAttribute("disabled", sending > 0);
  byId("photos-shown").ariaBusy = `${sending > 0}`;
}

/** @type {(input: HTMLInputElement, tick: HTMLInputElement) => Promise<void>} */
async function take(input, tick) {
  const file = input.files?.[0];
  if (!file) return;
  countSending(1);
  try {
    Object.assign(tick, { value: await upload(file), checked: true });
    tick.dispatchEvent(new Event("input", { bubbles: true }));
    say("");
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
  input.value = "";
  countSending(-1);
}

for (const [at, input] of [...sides.querySelectorAll("input")].filter((one) => one.type === "file").entries()) {
  input.removeAttribute("name");
  input.addEventListener("change", () => take(input, ticks[at]));
}
sides.addEventListener("input", showPhotos);
showPhotos();
