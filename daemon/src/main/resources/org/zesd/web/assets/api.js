// Requests to the daemon. Paths are relative, so that the page works under a proxy's prefix.

const TOKEN_KEY = `zesd-token ${location.pathname}`;
const MAX_TOKEN_LENGTH = 4096;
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

export async function getJson(
    /** string */ path, /** AbortSignal */ signal, timeoutMs = REPLY_TIMEOUT_MS) {
  // The daemon would refuse such a request for its size, before it looks at the token.
  if (token?.length > MAX_TOKEN_LENGTH) {
    throw new Refusal(401, 'the token is too long');
  }
  const response = await fetch(path, {
    headers: hasToken() ? {Authorization: `Bearer ${token}`} : {},
    signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]),
    // Only the topology has an ETag. The cache would make tabs queue for any other reply.
    cache: path === 'v1/topology' ? 'no-cache' : 'no-store',
  });
  if (!response.ok) {
    const problem = await response.json().catch(() => null);
    throw new Refusal(response.status, problem?.detail ?? `HTTP status ${response.status}`);
  }
  return response.json();
}
