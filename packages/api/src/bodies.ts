/** A body as UTF-8, or undefined as soon as it has more than `limit` bytes. The rest stays unread. */
export async function readUpTo(
  body: ReadableStream<Uint8Array> | null,
  limit: number,
): Promise<string | undefined> {
  if (!body) return "";
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let text = "";
  for (let size = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return text + decoder.decode();
    size += value.length;
    if (size > limit) break;
    text += decoder.decode(value, { stream: true });
  }
  reader.releaseLock();
  return undefined;
}
