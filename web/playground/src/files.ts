// Files in and out of the page.

/** The editor holds a whole file as text, so the playground takes less than the engine does. */
export const MAX_FILE_MEBIBYTES = 64;

/** A file's text: UTF-8, UTF-16 or UTF-32, with or without a byte order mark. What can't be read becomes U+FFFD. */
export function decode(bytes: Uint8Array): string {
  // A scene begins with an ASCII character, so without a mark the zero bytes tell the encoding.
  const [first, second, third, fourth] = bytes;
  const littleEndian = first === 0xff || (first !== 0 && second === 0);
  if (littleEndian ? third === 0 && fourth === 0 : first === 0 && second === 0) return utf32(bytes, littleEndian);
  return new TextDecoder(littleEndian ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8").decode(
    bytes,
  );
}

/** `TextDecoder` has no UTF-32. */
function utf32({ buffer, byteOffset, length }: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(buffer, byteOffset, length);
  const codes = Array.from({ length: length >> 2 }, (_, at) => view.getUint32(4 * at, littleEndian));
  const text = codes.map((code) => String.fromCodePoint(code > 0x10ffff ? 0xfffd : code)).join("");
  return text.replace(/^\ufeff/, "");
}

/** The browser takes out of `name` whatever its system doesn't allow in a file's name. */
export function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
