// CSS colours as numbers. The browser does the reading, so every syntax that it knows works.

/** Red, green, blue and alpha, from 0 to 255. */
export type Rgba = readonly [number, number, number, number];

export const BLACK: Rgba = [0, 0, 0, 255];

/** Programs that keep making up new colours must not fill the memory with them. */
const MAX_REMEMBERED = 4096;
const remembered = new Map<string, Rgba | null>();
let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

/** The colour, or `null` if the text isn't one. */
export function rgba(color: string): Rgba | null {
  let value = remembered.get(color);
  if (value === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(color, (value = measure(color)));
  }
  return value;
}

function measure(color: string): Rgba | null {
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return null;
  // A context ignores what isn't a colour, and so keeps the gradient.
  pixel.fillStyle = pixel.createLinearGradient(0, 0, 1, 1);
  pixel.fillStyle = color;
  if (typeof pixel.fillStyle !== "string") return null;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha];
}
