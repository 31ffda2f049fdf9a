// @ts-check
// With no signal, lists what keep.js has stored on this device.
import { byId, make } from "./dom.js";

for (const [href, title] of Object.entries(JSON.parse(localStorage.getItem("muster kept") || "{}"))) {
  byId("kept").append(make("li", {}, make("a", { href }, title)));
}
