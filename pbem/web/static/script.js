// Makes the pages quick. Every link and form works without it: it only fetches the page that
// they lead to, and changes this one to match.
"use strict";

const TARGET = 40; // pixels that a finger needs
const SURE_TAP = 24; // below this, a tap only zooms
const RETRY_SECONDS = 10;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward" };

const byId = (id) => document.getElementById(id);
let queue = Promise.resolve();
let isPosting = false;
let isZoomed = Boolean(document.querySelector(".zoomed"));
let watching = new AbortController();

// One at a time, so that each tap acts on the page that the one before has left.
function inTurn(work) {
  queue = queue.then(work).catch(() => complain("The server cannot be reached. Try again."));
  return queue;
}

function complain(text) {
  byId("problem")?.remove();
  const note = Object.assign(document.createElement("p"), { id: "problem", textContent: text });
  note.className = "note problem";
  note.setAttribute("role", "alert");
  (byId("news") ?? byId("main")).prepend(note);
}

// Keeps the nodes that it can, and with them the focus, typed text and open sections.
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName === "svg") return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const spare = [...old.childNodes];
  const isLike = (one, other) =>
    one.nodeName === other.nodeName && one.id === other.id && one.nodeValue === other.nodeValue;
  const pairs = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((each) => isLike(each, child));
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  spare.forEach((each) => each.remove());
  pairs.forEach(([kept, child], index) => {
    const here = old.childNodes[index] ?? null;
    if (!kept || kept !== here) old.insertBefore(kept ?? child, here);
    if (kept) morph(kept, child);
  });
}

async function load(url, form, isUnasked) {
  const body = form && new URLSearchParams(new FormData(form));
  const response = await fetch(url, form ? { method: "POST", body } : {});
  const text = await response.text();
  const fresh = new DOMParser().parseFromString(text, "text/html");
  if (!fresh.getElementById("main")) return complain(fresh.body.textContent);
  const focused = document.activeElement?.dataset?.step;
  const to = new URL(response.url);
  if (response.ok) form?.reset();
  if (form && response.ok && !to.search) isZoomed = false;
  if (to.pathname !== location.pathname && response.redirected) history.pushState(null, "", to);
  else if (!form || response.redirected) history.replaceState(null, "", to);
  else history.replaceState(null, "", location.pathname + to.search);
  // A robot's quick answer must not sweep away what was said of the move before it, unless that
  // may have been of plans, which the answer has used or dropped.
  if (isUnasked && byId("said") && !byId("planned") && !fresh.getElementById("said")) {
    fresh.getElementById("news")?.prepend(byId("said").cloneNode(true));
  }
  document.title = fresh.title;
  fresh.getElementById("view")?.classList.toggle("zoomed", isZoomed);
  const { scrollLeft, scrollTop } = byId("view") ?? {};
  morph(document.body, fresh.body);
  byId("view")?.scrollTo(scrollLeft, scrollTop);
  if (focused) stepLink(focused)?.focus({ preventScroll: true });
  settle();
}

async function act(url, form) {
  document.body.setAttribute("aria-busy", "true");
  try {
    await load(url, form);
  } finally {
    document.body.removeAttribute("aria-busy");
  }
  const news = document.querySelector("#problem, #news [role=alert], #said");
  (news ?? (form?.id === "typing" ? byId("view") : null))?.scrollIntoView({ block: "nearest" });
}

const stepLink = (step) => document.querySelector(`a[data-step="${CSS.escape(step)}"]`);

function follow(step) {
  inTurn(async () => {
    const address = stepLink(step)?.getAttribute("href");
    if (!address) return;
    const isBelow = byId("side").contains(stepLink(step));
    await act(address);
    if (isBelow && step !== "resign") byId("view")?.scrollIntoView({ block: "nearest" });
  });
}

// The point that was at (x, y) on the screen stays there.
function zoom(wanted, x, y) {
  const view = byId("view");
  const board = view.querySelector("svg");
  const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM().inverse());
  isZoomed = view.classList.toggle("zoomed", wanted);
  const now = point.matrixTransform(board.getScreenCTM());
  view.scrollBy(now.x - x, now.y - y);
  settle();
}

// A long strip, such as a column, is as easy to hit as a square of its area.
function smallestSpot() {
  const boxes = [...document.querySelectorAll(".spot")].map((s) => s.getBoundingClientRect());
  return Math.min(...boxes.map((box) => Math.sqrt(box.width * box.height)));
}

document.addEventListener("click", (event) => {
  const { target, clientX, clientY } = event;
  if (!target.closest("#menu")) byId("menu").open = false;
  if (event.ctrlKey || event.metaKey || event.shiftKey || !byId("view")) return;
  // By the second of a double tap, another button may have taken the place of Play.
  if (event.detail > 1 && target.closest("#go")) return event.preventDefault();
  if (target.closest("#zoom")) {
    event.preventDefault();
    const box = (byId("chosen") ?? byId("view")).getBoundingClientRect();
    return zoom(!isZoomed, box.x + box.width / 2, box.y + box.height / 2);
  }
  const step = target.closest("a[data-step]")?.dataset.step;
  if (step) event.preventDefault();
  const isFinger = event.detail > 0 && matchMedia("(pointer: coarse)").matches;
  const size = isFinger && !isZoomed && target.closest("#view") ? smallestSpot() : Infinity;
  if (size < TARGET) zoom(true, clientX, clientY);
  if (step && size >= SURE_TAP) follow(step);
});

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  const isTaken = event.target.closest("input, textarea, select, pre, .zoomed");
  if (KEYS[event.key] && isPlain && !isTaken && byId("view")) {
    event.preventDefault();
    if (!event.repeat || !document.body.hasAttribute("aria-busy")) follow(KEYS[event.key]);
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!byId("view") || !form.closest("main")) return;
  event.preventDefault();
  if (isPosting) return;
  isPosting = true;
  const button = event.submitter?.dataset.busy && event.submitter;
  const label = button?.textContent;
  if (button) button.textContent = button.dataset.busy;
  inTurn(() => form.isConnected && act(form.action, form)).then(() => {
    isPosting = false;
    // If no page came, nothing else has put it back.
    if (button && button.textContent === button.dataset.busy) button.textContent = label;
  });
});

function pause(seconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, 1000 * seconds);
    signal.addEventListener("abort", resolve);
  });
}

// A board's page is told of a change. Lists ask from time to time.
async function watch(signal) {
  const { wait, refresh } = document.body.dataset;
  while ((wait || refresh) && !signal.aborted) {
    const status = wait && (await fetch(wait, { signal }).then((r) => r.status, () => 0));
    if (status === 204) continue;
    if (status !== 200) await pause(refresh ?? RETRY_SECONDS, signal);
    if (signal.aborted || status === 0 || status >= 500) continue;
    await inTurn(() => signal.aborted || load(location.href, null, true));
    await pause(RETRY_SECONDS, signal);
  }
}

function settle() {
  const view = byId("view");
  if (view) {
    const { width, height } = view.querySelector("svg");
    const size = (side) => Number(side.baseVal.valueAsString);
    const fits = size(width) <= view.offsetWidth && size(height) <= view.offsetHeight;
    byId("zoom").textContent = isZoomed && !fits ? "Whole" : "Zoom";
    byId("zoom").classList.toggle("needless", fits);
  }
  const move = document.querySelector(".moves [aria-current]");
  move?.closest(".moves").scrollTo(0, move.offsetTop - 2 * move.offsetHeight);
  const wanted = document.hidden ? "" : (document.body.dataset.wait ?? Math.random());
  if (watching.wanted === wanted) return;
  watching.abort();
  watching = Object.assign(new AbortController(), { wanted });
  if (wanted) watch(watching.signal); // a hidden tab would hold one of a browser's few connections
}

// A button in the settings, and a box to tick on signing up.
function offerZone(offer) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const field = document.querySelector("[name=timezone]");
  if (!zone || field.value === zone) return;
  offer.hidden = false;
  offer.querySelector("span:empty").textContent = zone.replaceAll("_", " ");
  if (offer.contains(field)) field.value = zone;
  else offer.addEventListener("click", () => (field.value = zone));
}

if (byId("own-zone")) offerZone(byId("own-zone"));
document.addEventListener("visibilitychange", settle);
addEventListener("resize", settle);
addEventListener("popstate", () => byId("view") && inTurn(() => load(location.href)));
settle();
