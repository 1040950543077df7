// The WebGL2 program. Each instance is one figure: a quad whose pixels measure their distance to a rounded box or
// an arc, or a plain triangle. Circles, capsules and lines are all rounded boxes.

import { STYLE } from "./style.js";

/** What a figure's three vectors and radius mean. */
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
} as const;

const float = (value: number) => value.toFixed(4);

export const VERTEX = `#version 300 es
layout(location = 0) in vec4 pose;   // x and y from the camera's centre, angle, glow
layout(location = 1) in vec4 ab;
layout(location = 2) in vec4 rest;   // the third vector, radius, kind
layout(location = 3) in vec4 paint;
uniform vec2 projection;             // from lengths to clip space
uniform vec2 pixel;                  // the lengths of a device pixel and of a CSS pixel
uniform bool spin;
out vec2 point;                      // in device pixels, as are the two below
flat out vec2 size;
flat out float radius;
flat out float thickness;
flat out int kind;
flat out vec4 color;

vec2 turn(vec2 v, vec2 by) { return vec2(by.x * v.x - by.y * v.y, by.y * v.x + by.x * v.y); }

void main() {
  kind = int(rest.w);
  color = vec4(mix(paint.rgb, vec3(1), ${float(STYLE.glow)} * pose.w), paint.a);
  size = ab.zw;
  radius = rest.z / pixel.x;
  thickness = ${float(STYLE.lineWidth / 2)} * pixel.y / pixel.x;
  point = vec2(0);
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
    point = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (reach + 1.0);
    local = ab.xy + turn(point * pixel.x, rest.xy);
  }
  if (kind == ${Kind.ball} && (!spin || rest.z < ${float(STYLE.leastMarkedRadius)} * pixel.y)) kind = ${Kind.box};
  gl_Position = vec4((pose.xy + turn(local, vec2(cos(pose.z), sin(pose.z)))) * projection, 0, 1);
}`;

export const FRAGMENT = `#version 300 es
precision highp float;
in vec2 point;
flat in vec2 size;
flat in float radius;
flat in float thickness;
flat in int kind;
flat in vec4 color;
out vec4 result;

float cover(float gap) { return clamp(0.5 - gap, 0.0, 1.0); }

void main() {
  float gap = -1.0;
  if (kind == ${Kind.arc}) {
    vec2 folded = vec2(point.x, abs(point.y));
    bool beside = folded.x >= size.x * length(folded);
    gap = (beside ? abs(length(folded) - radius) : distance(folded, size * radius)) - thickness;
  } else if (kind != ${Kind.triangle}) {
    vec2 beyond = abs(point) - size + radius;
    gap = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
  }
  vec3 rgb = color.rgb;
  if (kind == ${Kind.ball}) {
    float toMark = distance(point, vec2(${float(STYLE.markDistance)} * radius, 0)) - ${float(STYLE.markRadius)} * radius;
    rgb *= 1.0 - ${float(STYLE.markShade)} * cover(toMark);
  }
  result = vec4(rgb, 1) * color.a * cover(gap);
}`;
