// How one body looks: all that a renderer asks of it, asked once.

import { BodyMeasure } from "../../generated/carom_wasm.js";
import { Body } from "../body.js";
import type { Shape, Vec2 } from "../geometry.js";
import type { SoftBody } from "../soft-body.js";
import type { Sprite } from "../sprite.js";
import { BLACK, rgba, type Rgba } from "./color.js";
import { type Coat, currentCoats, softCoats } from "./soft.js";
import { STYLE } from "./style.js";

/** A colour that the browser can read, as text and as numbers, and how much of it to lay on. */
export interface Paint {
  readonly color: string;
  readonly opacity: number;
  readonly rgba: Rgba;
}

/** A shape with its paint. */
export interface Part extends Paint {
  readonly shape: Shape;
}

function readable(color: string): string {
  return rgba(color) ? color : STYLE.unreadable;
}

const opacityOf = (sensor: boolean) => (sensor ? STYLE.sensorOpacity : 1);

/** `T` is what one kind of renderer works out from the parts. */
export class Look<T = unknown> implements Paint {
  readonly color: string;
  readonly opacity: number;
  readonly rgba: Rgba;
  readonly moves: boolean;
  /** Whether it may be one of many that abut, as what forces don't move may be. */
  readonly mayAbut: boolean;
  /** A ball's radius, or 0 for a body that has parts. */
  readonly radius: number;
  readonly sprite: Sprite | undefined;
  prepared: T | undefined;
  readonly #body: Body;
  readonly #flow: Vec2 | undefined;
  #parts: readonly Part[] | undefined;

  constructor(
    body: Body,
    readonly revision: number,
    /** The soft body that it is a part of, and stands for. */
    readonly soft: SoftBody | undefined,
  ) {
    const { type } = body;
    this.#body = body;
    // A ball is drawn without its parts, so it takes on the look of its circle.
    const circle = Body.linkOf(body).measure(BodyMeasure.IsPaintedBall) ? body.shape : undefined;
    this.color = readable(circle?.color ?? body.drawnColor);
    this.rgba = rgba(this.color) ?? BLACK;
    this.opacity = opacityOf(circle?.sensor ?? body.sensor);
    this.moves = type !== "static";
    this.mayAbut = type !== "dynamic";
    this.#flow = body.sensor ? Body.linkOf(body).fluid?.flow : undefined;
    this.radius = soft || this.#flow ? 0 : (body.radius ?? 0);
    this.sprite = soft ? undefined : Body.linkOf(body).sprite;
  }

  /** Call in each frame for a soft body, whose shape is never the same. */
  reshape(): void {
    this.#parts = this.prepared = undefined;
  }

  /** They are read only if needed, which for a body with a sprite is seldom. */
  get parts(): readonly Part[] {
    if (this.soft) return (this.#parts ??= this.#painted(softCoats(this.soft, this.#body)));
    return (this.#parts ??= [
      ...this.#ownParts(),
      ...this.#painted(this.#flow ? currentCoats(this.#body, this.#flow) : []),
    ]);
  }

  #painted(coats: readonly Coat[]): Part[] {
    return coats.map(({ shape, opacity, isShade }) => ({
      shape,
      opacity,
      color: isShade ? "black" : this.color,
      rgba: isShade ? BLACK : this.rgba,
    }));
  }

  #ownParts(): Part[] {
    return this.#body.shapes.map((shape) => {
      const color = shape.color === undefined ? this.color : readable(shape.color);
      const opacity = shape.sensor === undefined ? this.opacity : opacityOf(shape.sensor);
      return { shape, color, opacity, rgba: rgba(color) ?? this.rgba };
    });
  }

  /** The size of a shape that is a tile of a level: a box with sharp corners, on a static body. */
  tileSize(shape: Shape): Vec2 | undefined {
    return !this.moves && shape.type === "box" && !shape.corner_radius ? shape.size : undefined;
  }
}
