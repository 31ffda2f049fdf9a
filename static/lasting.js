// @ts-check
// At a club, moves a new phone to the laptop's name, under which its cookie outlasts a change of address.
const PATIENCE = 2000;

async function move() {
  const { url, mark } = document.getElementById("lasting")?.dataset ?? {};
  // A game that is only on this phone needs no cookie, and would be left behind.
  if (!url || Object.keys(localStorage).some((key) => key.startsWith("muster marks "))) return false;
  const answer = await fetch(`${url}/which-site`, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if ((await answer?.text()) !== mark) return false;
  location.replace(url + location.pathname + location.search + location.hash);
  return true;
}

export const isMoving = move();
