// The players' page shows each opponent as they join, unless something is being typed into it.
(({ url, setup }) => {
  let hasTyped = false;
  addEventListener("input", () => (hasTyped = true));
  setInterval(async () => {
    if (hasTyped || document.hidden) return;
    const news = await fetch(`${url}?since=999999`).then((response) => response.json()).catch(() => null);
    if (news && `${news.setup}` !== setup && !hasTyped) location.replace(location.pathname);
  }, 2500);
})(document.currentScript.dataset);
