// Answers the questions of the static studio page, away from the thread that draws it.

import load, { answer } from "./wasm/full.js";

const loaded = load();

addEventListener("message", async ({ data: { id, topic, question } }) => {
  try {
    await loaded;
    postMessage({ id, reply: JSON.parse(answer(topic, JSON.stringify(question))) });
  } catch (error) {
    postMessage({ id, reply: { error: `the name generator could not run (${error})`, fields: [] } });
  }
});
