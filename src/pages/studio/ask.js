// Puts questions to whatever makes the names: the server that sent the page, or a worker beside it.

import { byId } from "../common/dom.js";

/** @type {{ host: "server" | "static", models: string[], elements: string[] }} */
export const site = JSON.parse(byId("data").textContent ?? "");

/** Why a question got no answer. */
export class Refusal extends Error {
  /** @param {{ error: string, fields?: string[] }} reply `fields` has the IDs of the controls at fault. */
  constructor({ error, fields = [] }) {
    super(error);
    this.fields = fields;
  }
}

/** @typedef {(topic: string, question: unknown) => Promise<any>} Transport */

/** @type {Transport} */
async function askServer(topic, question) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`/api/${topic}`, { method: "POST", headers, body: JSON.stringify(question) });
    return await (topic === "csv" && response.ok ? response.text() : response.json());
  } catch {
    return { error: "the server does not answer. Is “pokecorpus serve” still running?" };
  }
}

/** @returns {Transport} */
function startWorker() {
  const failure = { error: "the name generator did not load. Open this page through a web server, not as a file" };
  if (location.protocol === "file:") return async () => failure;
  const worker = new Worker("worker.js", { type: "module" });
  const failed = new Promise((resolve) => (worker.onerror = () => resolve(failure)));
  /** @type {Map<number, (reply: unknown) => void>} */
  const waiting = new Map();
  let lastId = 0;
  worker.onmessage = ({ data: { id, reply } }) => {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  };
  return (topic, question) => {
    const id = ++lastId;
    worker.postMessage({ id, topic, question });
    return Promise.race([new Promise((resolve) => waiting.set(id, resolve)), failed]);
  };
}

const transport = site.host === "server" ? askServer : startWorker();

/**
 * The answer; throws a Refusal.
 * @param {"names" | "dex" | "csv"} topic
 * @param {unknown} question
 */
export async function ask(topic, question) {
  const reply = await transport(topic, question);
  if (reply.error) throw new Refusal(reply);
  return reply;
}

/** @param {unknown} error */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
