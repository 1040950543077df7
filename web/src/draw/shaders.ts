// The WebGL2 programs. Each instance is one figure: a quad whose pixels measure their distance to a rounded box or
// an arc, or a plain triangle. Circles, capsules and lines are all rounded boxes, and a sprite is a box with a picture.
//
// No output is `flat`, though most are the same at every corner: Apple's graphics cards draw such outputs slowly.

import { SNAP } from "./snap.js";
import { STYLE } from "./style.js";

/** What a figure's four vectors and radius mean. */
export const Kind = {
  /** Centre, half size, direction of its x axis; the corners' radius. A half size of 0 is drawn as a line. */
  box: 0,
  /** A box that is a circle, with a mark that shows its spin. */
  ball: 1,
  /** Centre, the direction of one end seen from the middle, direction of the middle; the radius. */
  arc: 2,
  /** The three corners. */
  triangle: 3,
  /** A box that is a line one pixel wide, to smooth the edge of a triangle. */
  edge: 4,
  /** A box with sharp corners, whose edges go to those of pixels. */
  tile: 5,
  /**
   * Centre, half size, the frame's corner and its size as shares of the image; the angle. The colour's red is the
   * texture unit, and its green is whether it is a tile. Its blue is whether it may use the texture's smaller copies.
   */
  sprite: 6,
} as const;

/** How many images one draw call can use. */
export const TEXTURE_UNITS = 8;

const float = (value: number) => value.toFixed(6);
const header = (sprites: boolean) => `#version 300 es\n#define SPRITES ${Number(sprites)}\nprecision highp float;`;

/** The program without `sprites` is the lighter, for crowds. */
export const vertexShader = (sprites: boolean) => `${header(sprites)}
layout(location = 0) in vec4 pose;   // x and y from the camera's centre, angle, glow
layout(location = 1) in vec4 ab;
layout(location = 2) in vec4 rest;   // the third vector, radius, kind
layout(location = 3) in vec4 paint;
layout(location = 4) in vec2 fourth;
uniform vec2 projection;             // from lengths to clip space
uniform vec2 pixel;                  // the lengths of a device pixel and of a CSS pixel
uniform vec2 viewport;               // in device pixels
uniform bool spin;
out vec4 place;                      // the point and the half size, in device pixels
out vec3 form;                       // the radius and half a line's width in device pixels, and the kind
out vec4 color;
#if SPRITES
out vec4 frame;
out vec2 within;                     // the point, from 0 to 1 across the frame
#endif

vec2 turn(vec2 v, vec2 by) { return vec2(by.x * v.x - by.y * v.y, by.y * v.x + by.x * v.y); }

void main() {
  int kind = int(rest.w);
  vec2 heading = vec2(cos(pose.z), sin(pose.z));
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  vec2 size = ab.zw, along = rest.xy, point = vec2(0);
  float radius = rest.z / pixel.x, thickness = ${float(STYLE.lineWidth / 2)} * pixel.y / pixel.x;
  bool tile = kind == ${Kind.tile};
  color = vec4(mix(paint.rgb, vec3(1), ${float(STYLE.glow)} * pose.w), paint.a);
#if SPRITES
  if (kind == ${Kind.sprite}) {
    size = abs(size);
    radius = 0.0;
    along = vec2(cos(rest.z), sin(rest.z));
    tile = paint.g > 0.0;
    color = vec4(paint.rgb * 255.0, pose.w);
  }
#endif
  vec2 local = gl_VertexID == 0 ? ab.xy : gl_VertexID == 1 ? ab.zw : rest.xy;
  if (kind != ${Kind.triangle}) {
    vec2 reach = vec2(radius + thickness);
    if (kind != ${Kind.arc}) {
      size /= pixel.x;
      if (size.y == 0.0) {
        radius = kind == ${Kind.edge} ? 0.5 : thickness;
        size += radius;
      }
      reach = size;
    }
    point = corner * (reach + 1.0);
    local = ab.xy + turn(point * pixel.x, along);
  }
  gl_Position = vec4((pose.xy + turn(local, heading)) * projection, 0, 1);

  vec2 axis = turn(along, heading);
  if (tile && min(abs(axis.x), abs(axis.y)) < ${float(SNAP.tilt)}) {
    // In device pixels from the top left.
    vec2 scale = projection * viewport * vec2(0.5, -0.5);
    vec2 middle = viewport / 2.0 + (pose.xy + turn(ab.xy, heading)) * scale;
    vec2 arm = turn(corner * abs(ab.zw), round(axis)) * scale;
    if (kind == ${Kind.sprite} || 2.0 * min(abs(arm.x), abs(arm.y)) >= ${float(SNAP.leastBox)}) {
      vec2 lower = floor(middle - abs(arm) + ${float(SNAP.lower)});
      vec2 upper = max(floor(middle + abs(arm) + ${float(SNAP.upper)}), lower + 1.0);
      gl_Position.xy = (mix(lower, upper, greaterThan(arm, vec2(0))) / viewport - 0.5) * vec2(2, -2);
      size = abs(turn(upper - lower, round(axis))) / 2.0;
      point = corner * size;
    }
  }
#if SPRITES
  frame = vec4(rest.xy, fourth);
  // The top of the image is at the top of the screen, whichever way +y points.
  within = kind == ${Kind.sprite} ? 0.5 + 0.5 * point / size * sign(ab.zw) * vec2(1, -sign(projection.y)) : vec2(0);
#endif
  if (kind == ${Kind.ball} && (!spin || rest.z < ${float(STYLE.leastMarkedRadius)} * pixel.y)) kind = ${Kind.box};
  place = vec4(point, size);
  form = vec3(radius, thickness, kind);
}`;

/** A list of textures can only be indexed by a constant. */
const CHOICE = Array.from(
  { length: TEXTURE_UNITS },
  (_, unit) => `if (unit == ${unit}) texel = pick(images[${unit}]);`,
);

export const fragmentShader = (sprites: boolean) => `${header(sprites)}
in vec4 place;
in vec3 form;
in vec4 color;
out vec4 result;

float cover(float gap) { return clamp(0.5 - gap, 0.0, 1.0); }

#if SPRITES
in vec4 frame;
in vec2 within;
uniform sampler2D images[${TEXTURE_UNITS}];

vec4 pick(sampler2D image) {
  vec2 texels = vec2(textureSize(image, 0));
  vec2 at = frame.xy + frame.zw * clamp(within, 0.0, 1.0);
  if (max(at.x, at.y) > 1.0001) return vec4(0);
  // Half a texel inside the frame, nothing is blended in from the frames beside it.
  vec2 inset = min(0.5 / texels, 0.5 * frame.zw);
  at = clamp(at, frame.xy + inset, frame.xy + frame.zw - inset);
  vec2 shrinkage = texels / (2.0 * place.zw);
  return textureLod(image, at, color.b > 0.5 ? log2(min(shrinkage.x, shrinkage.y)) - 0.5 : 0.0);
}
#endif

void main() {
  vec2 point = place.xy, size = place.zw;
  float radius = form.x, thickness = form.y, gap = -1.0;
  int kind = int(form.z + 0.5);
  if (kind == ${Kind.arc}) {
    vec2 folded = vec2(point.x, abs(point.y));
    bool beside = folded.x >= size.x * length(folded);
    gap = (beside ? abs(length(folded) - radius) : distance(folded, size * radius)) - thickness;
  } else if (kind != ${Kind.triangle}) {
    vec2 beyond = abs(point) - size + radius;
    gap = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
  }
#if SPRITES
  if (kind == ${Kind.sprite}) {
    int unit = int(color.r + 0.5);
    vec4 texel = vec4(0);
    ${CHOICE.join("\n    else ")}
    result = vec4(min(texel.rgb * (1.0 + color.a), 1.0), texel.a) * cover(gap);
    return;
  }
#endif
  vec3 rgb = color.rgb;
  if (kind == ${Kind.ball}) {
    float toMark = distance(point, vec2(${float(STYLE.markDistance)} * radius, 0)) - ${float(STYLE.markRadius)} * radius;
    rgb *= 1.0 - ${float(STYLE.markShade)} * cover(toMark);
  }
  result = vec4(rgb, 1) * color.a * cover(gap);
}`;
