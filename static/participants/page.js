// Shows one screen at a time, and gets its answers to the server whatever the connection does.

import { Player, preload } from "./player.js";
import { Recorder } from "./recorder.js";
import { recall, remember } from "./storage.js";

const page = document.body.dataset;
const main = document.querySelector("main");
const link = location.href;
// Kept by link, so that coming back to it resumes. It is stored before joining, in case the reply is lost.
let token = (page.joinUrl && recall(link)) || page.token;
let hasJoined = !page.joinUrl;
let players = [];
let recorders = [];

const visitUrl = () => page.visitUrl.replace("TOKEN", token);
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** Tries until the server replies. Sending twice is safe: it stores a screen's answers once. */
async function send(method, url, body, problem) {
  for (let wait = 1; ; wait = Math.min(wait * 1.5, 8)) {
    try {
      const response = await fetch(url, {
        method,
        body: body && JSON.stringify(body),
        headers: { "Content-Type": "application/json" },
        // A recording can take minutes to send over a poor connection.
        signal: AbortSignal.timeout?.(recorders.length ? 180_000 : 30_000),
      });
      if (response.ok) return show(await response.json());
      if (response.status < 500) {
        const reply = await response.json().catch(() => ({}));
        problem.textContent = (response.status === 400 && reply.detail) || page.broken;
        return;
      }
    } catch {
      // No reply, or half of one.
    }
    problem.textContent = page.offline;
    await pause(wait);
  }
}

function show(reply) {
  if (reply.token && !hasJoined) {
    [token, hasJoined] = [reply.token, true];
    remember(link, token);
    history.replaceState(null, "", page.pageUrl.replace("TOKEN", token));
  }
  [...players, ...recorders].forEach((each) => each.stop());
  main.innerHTML = reply.html;
  document.title = reply.screen.title;
  setUp();
  scrollTo(0, 0);
  main.querySelector("h1").focus({ preventScroll: true });
}

function answersOf(form) {
  const data = new FormData(form);
  const fields = [...form.querySelectorAll("fieldset")].map((fieldset) => fieldset.dataset);
  return Object.fromEntries(
    fields.map(({ name, kind }) => [name, kind === "choices" ? data.getAll(name) : (data.get(name) ?? "")]),
  );
}

function restore(form, answers) {
  for (const input of form.querySelectorAll("[name]")) {
    const given = answers[input.name] ?? "";
    if (input.matches("input")) input.checked = [given].flat().includes(input.value);
    else input.value = given;
  }
}

/** Marks each required question that has no answer, and says whether there were none. */
function isComplete(form, answers) {
  const required = [...form.querySelectorAll("fieldset[data-required]")];
  const missing = required.filter((fieldset) => !String(answers[fieldset.dataset.name]).trim());
  for (const fieldset of missing) fieldset.querySelector(".problem").textContent = page.unanswered;
  missing[0]?.querySelector("[name]").focus({ preventScroll: true });
  missing[0]?.scrollIntoView({ block: "center" });
  return !missing.length;
}

async function submit(form) {
  if (form.ariaBusy === "true") return;
  const problem = form.querySelector("#problem");
  const body = { screen: form.dataset.screen, answers: answersOf(form) };
  [form.ariaBusy, problem.textContent] = ["true", ""];
  for (const recorder of recorders) body.answers[recorder.name] = (await recorder.answer()) ?? body.answers[recorder.name];
  if (isComplete(form, body.answers)) {
    if (!hasJoined) remember(link, token);
    await send("POST", hasJoined ? visitUrl() : page.joinUrl, hasJoined ? body : { ...body, token }, problem);
  }
  form.ariaBusy = "false";
}

function setUp() {
  const form = main.querySelector("form");
  const { screen } = form.dataset;
  const saved = recall(token);
  // What was heard and ticked outlives a reload. The next screen's draft replaces it.
  const draft = saved?.screen === screen ? saved : { screen, heard: [], answers: {} };
  if (hasJoined) remember(token, draft);

  function noteProgress() {
    draft.heard = players.map((player) => player.isHeard);
    draft.answers = answersOf(form);
    if (hasJoined) remember(token, draft);
    if ("mustPlay" in form.dataset && draft.heard.every(Boolean)) {
      form.querySelector(".questions").inert = false;
      form.querySelector(".waiting").hidden = true;
    }
  }

  function onPlay(playing) {
    [...players, ...recorders].filter((each) => each !== playing).forEach((each) => each.pause());
    preload(form.dataset.preload);
  }

  const clips = [...form.querySelectorAll(".clip")];
  players = clips.map((clip, i) => new Player(clip, draft.heard[i], { onPlay, onHeard: noteProgress }));
  recorders = [...form.querySelectorAll(".recorder")].map((each) => new Recorder(each, { onStart: onPlay }));
  restore(form, draft.answers);
  noteProgress();

  form.addEventListener("input", (event) => {
    event.target.closest("fieldset").querySelector(".problem").textContent = "";
    noteProgress();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(form);
  });
  const withdrawal = main.querySelector(".withdraw button");
  withdrawal?.addEventListener("click", () => send("DELETE", visitUrl(), null, withdrawal.nextElementSibling));
}

setUp();
if (!hasJoined && token !== page.token) {
  const earlier = await fetch(visitUrl());
  if (earlier.ok) show(await earlier.json());
}
