// Runs at each step of the move from the IP address to the .local name. Counts are first stored at
// the name, and only then deleted at the IP address. Left there, a later move would bring them back.

const plan = JSON.parse(document.querySelector("#plan").textContent);
// Earlier releases used the keys "unsent" and "kept", which may not have been converted yet.
const isCount = (key) => /^scorekeeper\.(change|draft|game\.|unsent|kept)/.test(key);

function nextStop() {
  for (const [key, value] of Object.entries(plan.drop ?? {})) {
    if (isCount(key) && localStorage.getItem(key) === value) localStorage.removeItem(key);
  }
  for (const [key, value] of Object.entries(plan.keep ?? {})) {
    if (isCount(key) || localStorage.getItem(key) === null) localStorage.setItem(key, value);
  }
  return Object.keys(plan.keep ?? {}).some(isCount) ? plan.back : plan.onward;
}

try {
  location.replace(nextStop());
} catch {
  location.replace(plan.failed ? `${plan.failed}#stay` : plan.onward);
}
