// The images that sprites name: which of them can be drawn yet, and how large they are.

import * as check from "../check.js";

/** Images by name. One that is missing or has not loaded is looked for again in each frame. */
export type Images =
  | Readonly<Record<string, CanvasImageSource | null | undefined>>
  | ReadonlyMap<string, CanvasImageSource | null | undefined>;

/** An image that can be drawn. It is the same object for as long as its size and its file are. */
export interface Picture {
  readonly source: CanvasImageSource;
  readonly width: number;
  readonly height: number;
  readonly file: string;
  /** Whether its pixels may change at any time, as a canvas's and a video's do. */
  readonly live: boolean;
}

const KINDS = [
  ...["HTMLImageElement", "SVGImageElement", "ImageBitmap", "VideoFrame"],
  ...["HTMLCanvasElement", "OffscreenCanvas", "HTMLVideoElement"],
];

/** Unlike `instanceof`, this works in a worker, which lacks most of the classes, and for another window's objects. */
const kindOf = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);
const isMap = (images: Images): images is ReadonlyMap<string, CanvasImageSource | null | undefined> =>
  kindOf(images) === "Map";

function checkImage(field: string, value: CanvasImageSource): CanvasImageSource {
  if (!KINDS.includes(kindOf(value))) throw check.wrong(field, "image", value);
  return value;
}

export function checkImages(field: string, images: Images): void {
  const entries = isMap(check.object(field, images)) ? [...(images as Map<string, never>)] : Object.entries(images);
  for (const [name, image] of entries) check.optional(checkImage, `${field}.${name}`, image as CanvasImageSource);
}

const pictures = new WeakMap<CanvasImageSource, Picture>();
/** An SVG `<image>` tells neither its size in pixels nor whether it has loaded, so a bitmap is made of it. */
const bitmaps = new WeakMap<SVGImageElement, { file: string; bitmap?: ImageBitmap }>();

function bitmapOf(image: SVGImageElement): ImageBitmap | undefined {
  const file = image.href.baseVal;
  if (bitmaps.get(image)?.file === file) return bitmaps.get(image)?.bitmap;
  const entry: { file: string; bitmap?: ImageBitmap } = { file };
  bitmaps.set(image, entry);
  createImageBitmap(image).then(
    (bitmap) => (entry.bitmap = bitmap),
    () => bitmaps.delete(image),
  );
  return undefined;
}

/** Its width and height in pixels, of which one is 0 if it has not loaded, is broken or has been closed. */
function measure(source: CanvasImageSource): [width: number, height: number] {
  if ("naturalWidth" in source) return source.complete ? [source.naturalWidth, source.naturalHeight] : [0, 0];
  if ("videoWidth" in source) {
    return source.readyState >= source.HAVE_CURRENT_DATA ? [source.videoWidth, source.videoHeight] : [0, 0];
  }
  if ("displayWidth" in source) return [source.displayWidth, source.displayHeight];
  return [source.width as number, source.height as number];
}

function pictureOf(given: CanvasImageSource): Picture | undefined {
  const source = kindOf(given) === "SVGImageElement" ? bitmapOf(given as SVGImageElement) : given;
  if (!source) return undefined;
  const [width, height] = measure(source);
  if (width === 0 || height === 0) return undefined;
  const file = "currentSrc" in source ? source.currentSrc : "";
  let picture = pictures.get(source);
  if (picture?.width !== width || picture.height !== height || picture.file !== file) {
    picture = { source, width, height, file, live: "getContext" in source || "videoWidth" in source };
    pictures.set(source, picture);
  }
  return picture;
}

/** The pictures of one frame. Each name is looked up once. */
export class Album {
  readonly #found = new Map<string, Picture | undefined>();

  constructor(private readonly images: Images | undefined) {}

  get(name: string): Picture | undefined {
    if (!this.#found.has(name)) {
      const image = check.optional(checkImage, `images.${name}`, this.#given(name));
      this.#found.set(name, image && pictureOf(image));
    }
    return this.#found.get(name);
  }

  #given(name: string): CanvasImageSource | null | undefined {
    const { images } = this;
    if (!images) return undefined;
    if (isMap(images)) return images.get(name);
    // Every object inherits names such as `constructor`.
    return Object.hasOwn(images, name) ? (images as Record<string, CanvasImageSource>)[name] : undefined;
  }
}
