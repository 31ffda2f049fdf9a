// @ts-check
// With no signal, lists the tables and the frozen sheets that this device keeps.
import { byId, make } from "../dom.js";

const GAMES = /\/(b\/\w+|r\/\w+\/play|f\/\w+\/sheet)\/$/;
const cache = await caches.open("muster");
for (const { url } of await cache.keys()) {
  const kept = GAMES.test(url) ? await cache.match(url, { ignoreVary: true }) : null;
  if (!kept?.ok) continue;
  const { title } = new DOMParser().parseFromString(await kept.text(), "text/html");
  byId("kept").append(make("li", {}, make("a", { href: url }, title.replace(/ · Muster$/, ""))));
}
