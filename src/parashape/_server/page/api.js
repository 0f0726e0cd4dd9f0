// Calls to the service. Every failure becomes an Error whose message suits a reader.

export async function call(path, body, signal) {
  const sent = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, { ...sent, signal }).catch(() => {
    throw new Error("The server can't be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Error(answer?.detail ?? `The server answered with status ${response.status}.`);
}
