// A scene inside a link: its text, deflated, in URL-safe Base64. It rides in the fragment, which no server sees.

/** Chromium opens addresses up to 2 MiB, and Firefox up to 1 MiB. */
export const MAX_LINK_LENGTH = 1_000_000;
/** A short link can inflate a thousandfold, so reading stops here. */
export const MAX_LINKED_BYTES = 16 * 2 ** 20;

/** The scene as text for a link, or undefined if it is too large for one. */
export async function pack(source: string): Promise<string | undefined> {
  const file = new Blob([source]);
  if (file.size > MAX_LINKED_BYTES) return undefined;
  const deflated = await new Response(file.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join("");
  const packed = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return packed.length <= MAX_LINK_LENGTH ? packed : undefined;
}

/** The scene in a link, or undefined if the link is damaged or too large. */
export async function unpack(packed: string): Promise<string | undefined> {
  if (packed.length > MAX_LINK_LENGTH) return undefined;
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const deflated = new Blob([Uint8Array.from(binary, (char) => char.charCodeAt(0))]);
    const reader = deflated.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const decoder = new TextDecoder();
    let source = "";
    for (let size = 0; size <= MAX_LINKED_BYTES;) {
      const { done, value } = await reader.read();
      if (done) return source;
      size += value.length;
      source += decoder.decode(value, { stream: true });
    }
    await reader.cancel();
    return undefined;
  } catch {
    return undefined;
  }
}
