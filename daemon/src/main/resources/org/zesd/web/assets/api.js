// Requests to the daemon. Paths are relative, so that the page works under a proxy's prefix.

const TOKEN_KEY = `zesd-token ${location.pathname}`;
const REPLY_TIMEOUT_MS = 20_000;

/** The daemon, or a proxy before it, answered with an error. */
export class Refusal extends Error {
  constructor(/** number */ status, /** string */ detail) {
    super(detail);
    this.status = status;
  }
}

let token = storage()?.getItem(TOKEN_KEY) ?? null;

/** A browser that blocks site data throws at the mere mention. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

export function hasToken() {
  return token !== null;
}

export function setToken(/** string */ word) {
  token = word;
  storage()?.setItem(TOKEN_KEY, word);
}

async function request(path, signal) {
  const headers = hasToken() ? {Authorization: `Bearer ${token}`} : {};
  // Only the topology has an ETag. The cache would make tabs queue for any other reply.
  const cache = path === 'v1/topology' ? 'no-cache' : 'no-store';
  const response = await fetch(path, {headers, signal, cache});
  if (!response.ok) {
    const problem = await response.json().catch(() => null);
    throw new Refusal(response.status, problem?.detail ?? `HTTP status ${response.status}`);
  }
  return response;
}

export async function getJson(
    /** string */ path, /** AbortSignal */ signal, timeoutMs = REPLY_TIMEOUT_MS) {
  return (await request(path, AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]))).json();
}

/**
 * Passes on each sample of the stream until it ends. Of several that arrive together, only the
 * newest counts. EventSource is of no use here, as it cannot send a token.
 * @param {AbortSignal} signal
 * @param {function(Object): Promise<void>} onSample
 */
export async function readStream(signal, onSample) {
  const response = await request('v1/stream', signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (unfinished + chunk.value).split('\n\n');
    unfinished = events.pop();
    const newest = events.findLast(event => event.startsWith('data:'));
    if (newest) {
      await onSample(JSON.parse(newest.slice('data:'.length)));
    }
  }
}
