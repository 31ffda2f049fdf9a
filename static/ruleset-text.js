// Numbers the lines of a ruleset's text, and goes to the one that was refused.
const text = document.getElementById("text");
const numbers = document.getElementById("numbers");
const lines = () => text.value.split("\n");
const number = () => (numbers.textContent = lines().map((_, at) => at + 1).join("\n") + "\n\n");
text.addEventListener("input", number);
text.addEventListener("scroll", () => (numbers.scrollTop = text.scrollTop));
number();

const line = Number(text.dataset.line);
if (line) {
  const start = lines().slice(0, line - 1).join("\n").length + (line > 1);
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start + (lines()[line - 1]?.length ?? 0));
  text.scrollTop = Math.max(0, line - 5) * parseFloat(getComputedStyle(text).lineHeight);
}
