"use strict";
// Every text from the trace enters the page as a text node, through `element`.
const trace = JSON.parse(document.getElementById("data").textContent);
const list = document.getElementById("steps");
const SHOWN_MESSAGES = 200;
const COLOURS = {
  black: "#000000", dark_blue: "#0000aa", dark_green: "#00aa00", dark_aqua: "#00aaaa",
  dark_red: "#aa0000", dark_purple: "#aa00aa", gold: "#ffaa00", gray: "#aaaaaa",
  dark_gray: "#555555", blue: "#5555ff", green: "#55ff55", aqua: "#55ffff",
  red: "#ff5555", light_purple: "#ff55ff", yellow: "#ffff55", white: "#ffffff",
};
let chosen = null;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

function coloured(spans) {
  return spans.map(([text, colour]) => {
    const span = element("span", "", text);
    span.style.color = COLOURS[colour] ?? colour ?? "";
    return span;
  });
}

function part(heading, ...content) {
  return element("div", "", element("h3", "", heading), ...content);
}

/** Each bot's latest value of each part, and its chat, as of a step. */
function botsAt(index) {
  const bots = new Map();
  for (const [step, name, kind, value] of trace.changes) {
    if (step > index) break;
    if (!bots.has(name)) bots.set(name, { chat: [] });
    const bot = bots.get(name);
    if (kind === "chat") bot.chat.push({ ...value, isNew: step === index });
    else if (kind === "left") bots.set(name, { chat: bot.chat, hasLeft: true });
    else Object.assign(bot, { [kind]: value, hasLeft: false });
  }
  return bots;
}

function slotGrid(slots, numbers, held) {
  return element("div", "grid", numbers.map((number) => {
    const item = trace.items[slots[number]];
    const slot = element("div", `slot${item ? " full" : ""}${number === held ? " held" : ""}`);
    slot.title = item ? [`${number}: ${item.amount} ${item.material}`, item.name, ...item.lore].join("\n") : number;
    if (item) {
      slot.style.setProperty("--hue", [...item.material].reduce((sum, letter) => (sum * 31 + letter.charCodeAt()) % 360, 0));
      slot.append(item.material.replaceAll("_", " "), item.amount > 1 ? element("b", "", item.amount) : "");
    }
    return slot;
  }));
}

function itemList(slots) {
  return element("ul", "items", Object.entries(slots).map(([number, id]) => {
    const item = trace.items[id];
    const place = element("span", "dim", number < 0 ? "pointer: " : `slot ${number}: `);
    const name = item.name ? ` “${item.name}”` : "";
    return element("li", "", place, `${item.amount > 1 ? `${item.amount} × ` : ""}${item.material}${name}`, item.lore.map((line) => element("div", "lore", line)));
  }));
}

function range(start, end) {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}

function inventory({ slots, held }) {
  const rows = [range(9, 36), range(0, 9)];
  if (range(36, 41).some((number) => number in slots)) rows.push(range(36, 41));
  return part("Inventory", Object.keys(slots).length ? [...rows.map((row) => slotGrid(slots, row, held)), itemList(slots)] : "Empty");
}

function chat(messages) {
  const lines = messages.slice(-SHOWN_MESSAGES).map(({ kind, spans, isNew }) =>
    element("div", isNew ? "new" : "", kind === "message" ? "" : element("span", "dim", `${kind}: `), coloured(spans)));
  const earlier = messages.length - lines.length;
  const box = element("div", "chat box", earlier ? element("div", "dim", `${earlier} earlier messages`) : "", lines);
  box.tabIndex = 0;
  return part("Chat", messages.length ? box : "Nothing yet");
}

function bossBar({ title, progress, color }) {
  const bar = element("progress", "");
  bar.value = progress;
  bar.style.accentColor = color;
  return element("div", "", title, bar);
}

function botPanel(name, bot) {
  const { window: menu, title, sidebar } = bot;
  const slots = bot["menu items"] ?? {};
  return element("section", "bot",
    element("h2", "", name, bot.hasLeft ? element("span", "dim", " (offline)") : ""),
    chat(bot.chat),
    title && part("Latest title", element("div", "box", title.map((spans) => element("div", "", coloured(spans))))),
    bot["boss bars"]?.length ? part("Boss bars", bot["boss bars"].map(bossBar)) : "",
    sidebar && part("Sidebar", element("div", "box", element("b", "", sidebar.title),
      sidebar.lines.map(([text, score]) => element("div", "row", element("span", "", text), element("span", "bad", score))))),
    menu && part(`Menu “${menu.title}”`, slotGrid(slots, range(0, menu.size)), itemList(slots)),
    bot.inventory && inventory(bot.inventory));
}

function ticks({ ticks: [first, last] }) {
  if (last === null) return "";
  return first !== null && first < last ? `ticks ${first} to ${last}` : `tick ${last}`;
}

function textBox(heading, lines, className = "") {
  return lines?.length ? element("section", "", part(heading, element("pre", `box ${className}`, lines.join("\n")))) : "";
}

function choose(index) {
  index = Math.max(0, Math.min(trace.steps.length - 1, index));
  const step = trace.steps[index];
  list.children[chosen]?.setAttribute("aria-selected", "false");
  chosen = index;
  list.children[index].setAttribute("aria-selected", "true");
  list.setAttribute("aria-activedescendant", list.children[index].id);
  list.children[index].scrollIntoView({ block: "nearest" });
  const facts = [`Step ${trace.dropped + index + 1}`, step.line, ticks(step), `${step.milliseconds} ms`];
  document.getElementById("detail").replaceChildren(
    element("section", "",
      element("div", "call", step.call),
      element("p", "dim", facts.filter(Boolean).join(" · ")),
      step.source && element("pre", "box", step.source),
      step.result && !(step.raised && index === trace.failed) && element("pre", step.raised ? "box bad" : "box", `→ ${step.result}`)),
    index === trace.failed ? textBox(step.raised ? "Failure" : "Failure after this step", trace.failures, "bad") : "",
    textBox("Errors since the step before", step.errors, "bad"),
    element("div", "bots", [...botsAt(index)].map(([name, bot]) => botPanel(name, bot))),
    textBox("Console since the step before", step.console));
  for (const box of document.querySelectorAll(".chat")) box.scrollTop = box.scrollHeight;
}

document.title = `${trace.test} · LightKeeper trace`;
document.getElementById("test").textContent = trace.test;
document.getElementById("about").textContent = trace.about;
Object.assign(document.getElementById("outcome"), { textContent: trace.outcome, className: trace.failures.length ? "bad" : "dim" });
Object.assign(document.getElementById("cut"), {
  hidden: !trace.dropped,
  textContent: `Only the last ${trace.steps.length} steps are kept. ${trace.dropped} earlier ones are left out.`,
});
trace.steps.forEach((step, index) => {
  const bad = step.raised || step.errors || index === trace.failed;
  const row = element("div", bad ? "step bad" : "step", element("span", "", `${bad ? "✗ " : ""}${step.call}`), element("span", "dim", step.ticks[1]));
  Object.assign(row, { id: `step-${index}`, role: "option", onclick: () => choose(index) });
  list.append(row);
});
list.addEventListener("keydown", (event) => {
  const target = {
    ArrowUp: chosen - 1, ArrowDown: chosen + 1, PageUp: chosen - 20, PageDown: chosen + 20,
    Home: 0, End: Infinity, f: trace.failed ?? chosen, F: trace.failed ?? chosen,
  }[event.key];
  if (target === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  choose(target);
});
if (trace.steps.length) choose(trace.failed ?? 0);
else document.getElementById("detail").append(element("p", "", "The test made no call."), textBox("Failure", trace.failures, "bad"));
list.focus();
