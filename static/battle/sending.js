// @ts-check
// One request for a battle's news, which may carry marks.
const PATIENCE = 10000;
export const AT_ONCE = 400;

/** Muster answered, and said no. */
export class Refusal extends Error {
  isForTheMarks = false;
}

/**
 * @param {string} home
 * @param {number} since
 * @param {Mark[]} marks
 * @returns {Promise<News>}
 */
export async function exchange(home, since, marks) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const posted = marks.length ? { method: "POST", body: JSON.stringify(marks) } : {};
  const response = await fetch(`${home}marks/?since=${since}`, {
    ...posted,
    headers: { "HX-Request": "true", "X-CSRFToken": token },
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.ok) return response.json();
  const reason = response.status === 404 ? "This battle is deleted, or no longer open to you." : "";
  const refusal = new Refusal(reason || decodeURIComponent(response.headers.get("Muster-Refusal") ?? ""));
  refusal.isForTheMarks = response.status === 400;
  throw refusal;
}
