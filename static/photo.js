// Crops a photo on the device, so that only a small square travels. Without script the server takes the middle.
const [form, file, zoom, trouble] = ["photo-form", "file", "zoom", "trouble"].map((id) => document.getElementById(id));
const canvas = form.querySelector("canvas");
const middle = { x: 0, y: 0 };
let image = null;
let grip = null;

const side = () => Math.min(image.width, image.height) / zoom.value;
const say = (words) => Object.assign(trouble, { textContent: words, hidden: !words });

function draw() {
  const half = side() / 2;
  const within = (at, length) => (2 * half >= length ? length / 2 : Math.min(Math.max(at, half), length - half));
  Object.assign(middle, { x: within(middle.x, image.width), y: within(middle.y, image.height) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#20242b", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const scale = canvas.width / side();
  pen.drawImage(image, (half - middle.x) * scale, (half - middle.y) * scale, image.width * scale, image.height * scale);
}

function shift(across, down) {
  middle.x -= (across * side()) / canvas.clientWidth;
  middle.y -= (down * side()) / canvas.clientWidth;
  draw();
}

async function load() {
  const chosen = file.files[0];
  image = chosen ? await createImageBitmap(chosen).catch(() => null) : null;
  say(chosen && !image ? "This browser cannot read that file as a picture. Try a JPEG or a PNG." : "");
  document.getElementById("crop").hidden = !image;
  form.querySelector(".primary").hidden = !image;
  document.getElementById("now").hidden = Boolean(image);
  if (!image) return;
  Object.assign(middle, { x: image.width / 2, y: image.height / 2 });
  zoom.min = Math.floor((50 * Math.min(image.width, image.height)) / Math.max(image.width, image.height)) / 50 || 0.02; // All of it fits.
  zoom.value = 1;
  draw();
}

async function send(button) {
  const body = new FormData(form);
  body.set("file", await new Promise((made) => canvas.toBlob(made, "image/jpeg", 0.92)), "photo.jpg");
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Sending…" });
  const response = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => null);
  Object.assign(button, { disabled: false, textContent: label });
  if (response?.headers.has("HX-Redirect")) return location.replace(response.headers.get("HX-Redirect"));
  say(decodeURIComponent(response?.headers.get("Muster-Refusal") ?? "") || "Muster cannot be reached. Your crop is still here: try again.");
}

file.addEventListener("change", load);
zoom.addEventListener("input", draw);
canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  grip = event;
});
canvas.addEventListener("pointermove", (event) => {
  if (grip?.pointerId !== event.pointerId) return;
  shift(event.clientX - grip.clientX, event.clientY - grip.clientY);
  grip = event;
});
canvas.addEventListener("lostpointercapture", () => (grip = null));
canvas.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [-12, 0], ArrowRight: [12, 0], ArrowUp: [0, -12], ArrowDown: [0, 12] }[event.key];
  if (!step) return;
  event.preventDefault();
  shift(...step);
});
form.addEventListener("submit", (event) => {
  if (!image || event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  send(form.querySelector(".primary"));
});
load();
