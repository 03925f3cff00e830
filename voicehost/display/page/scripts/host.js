// Sending to the host.

const PATIENCE_MILLISECONDS = 15_000;
const UNSENT = "The host can't be reached, so that wasn't sent.";

let token = null;
let onOutcome = () => {};
let lastPost = Promise.resolve();

export function useToken(given) {
  token = given;
}

export const authority = () => (token ? { Authorization: `Bearer ${token}` } : {});

/** `listener` is told why each line was refused, or "" when one was taken. */
export function watchOutcomes(listener) {
  onOutcome = listener;
}

async function deliver(route, body) {
  try {
    const reply = await fetch(route, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...authority() },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    });
    return { ok: reply.ok, text: await reply.text() };
  } catch {
    return { ok: false, text: UNSENT };
  }
}

/** One at a time, so that lines arrive in order. Resolves to `ok` and the reply's `text`. */
export function request(route, body = {}) {
  lastPost = lastPost.then(() => deliver(route, body));
  return lastPost;
}

/** Resolves to whether the host took it. The player is told if it didn't. */
export async function post(route, body) {
  const { ok, text } = await request(route, body);
  onOutcome(ok ? "" : text);
  return ok;
}

export const say = (text) => post("/say", { text });
