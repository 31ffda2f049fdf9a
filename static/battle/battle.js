// @ts-check
// The rules and the sides, as builder/battles/table.py put them into the page.
import { byId } from "../dom.js";

export const battle = JSON.parse(byId("play").dataset.battle ?? "");
