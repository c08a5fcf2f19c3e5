// The native engine, behind `chutes serve`.

const GONE = "the server does not answer. Start chutes serve again, and keep this tab open";

/** Aborting closes the connection, which cancels the job. @type {Transport} */
export async function askServer(request, { signal, onProgress }) {
  const headers = { "Content-Type": "application/json" };
  let answer = "";
  try {
    const response = await fetch("/answer", { method: "POST", headers, body: request, signal });
    for await (const line of linesOf(response)) {
      if (!line.startsWith('{"progress"')) {
        // Nothing follows it, and waiting for the connection to close would delay a drag.
        answer = line;
        break;
      }
      const { stage, done } = JSON.parse(line).progress;
      onProgress?.(stage, done);
    }
  } catch (cause) {
    throw new Error(GONE, { cause });
  }
  if (!answer.startsWith("{")) throw new Error(GONE);
  return JSON.parse(answer);
}

/** The whole lines that are not blank, as they arrive. @param {Response} response */
async function* linesOf({ body }) {
  if (!body) return;
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = decoder.decode(chunk.value, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines.filter((line) => line.trim());
  }
}
