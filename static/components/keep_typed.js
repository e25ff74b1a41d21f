// Keeps what is typed in a form in the page's history entry. People press Back when a save gets no
// answer, and Back empties any box that has autocomplete off.

export function answersIn(fields) {
  const given = fields.filter((field) => field.checked || !isTick(field));
  return given.map((field) => [field.name, field.value]);
}

function isTick(field) {
  return field.type === "checkbox" || field.type === "radio";
}

export function putBack(fields, answers) {
  for (const field of fields) {
    const values = answers.filter(([name]) => name === field.name).map(([, value]) => value);
    // A list may have lost the stored choice, as when a player has been retired since.
    const offered = !field.options || [...field.options].some(({ value }) => value === values[0]);
    if (isTick(field)) field.checked = values.includes(field.value);
    else if (values.length && offered) field.value = values[0];
  }
}

/** Stores `state` in this page's history entry, in response to an event on a form. */
export function keepInHistory(state, { type, target }) {
  // With no connection, Chrome's error page replaces a history entry that has the same address, so
  // Back would skip the form. Adding "#sent" gives the form's entry a different address.
  const sending = type === "submit";
  if (sending) target.action = target.action.split("#")[0];
  try {
    history.replaceState(state, "", sending ? "#sent" : null);
  } catch {
    // Safari limits how often this may be called. The next call stores everything.
  }
}

function keepForm(form, number) {
  // Hidden fields are kept too, since the server uses them to recognise a repeated or stale form.
  const fields = [...form.querySelectorAll("input:not([name=csrf_token]), select, textarea")];
  const keep = (event) => keepInHistory({ ...history.state, [number]: answersIn(fields) }, event);
  const restore = () => {
    if (!history.state?.[number]) return;
    putBack(fields, history.state[number]);
    form.dispatchEvent(new Event("input", { bubbles: true }));
  };
  for (const moment of ["input", "click", "submit"]) form.addEventListener(moment, keep);
  restore();
  // Safari empties the boxes just after it shows a page again.
  addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(restore));
}

export function keepTyped() {
  const box = "input:not([type=hidden], [type=search]), select, textarea";
  document.querySelectorAll(`form[method=post]:has(${box})`).forEach(keepForm);
}
