// A secret link lets its holder in as soon as a person has it on the screen. A preview that is drawn unseen does not.
const enter = () => document.hidden || document.prerendering || document.getElementById("enter").submit();
for (const name of ["visibilitychange", "prerenderingchange"]) document.addEventListener(name, enter);
enter();
