// Arithmetic on the package's [x, y] pairs.
import type { Vec2 } from "carom";

export const add = (a: Vec2, b: Vec2): Vec2 => [a[0] + b[0], a[1] + b[1]];
export const subtract = (a: Vec2, b: Vec2): Vec2 => [a[0] - b[0], a[1] - b[1]];
export const scale = (a: Vec2, factor: number): Vec2 => [a[0] * factor, a[1] * factor];
export const dot = (a: Vec2, b: Vec2): number => a[0] * b[0] + a[1] * b[1];
export const length = (a: Vec2): number => Math.hypot(a[0], a[1]);
export const distance = (a: Vec2, b: Vec2): number => length(subtract(a, b));
export const midpoint = (a: Vec2, b: Vec2): Vec2 => scale(add(a, b), 0.5);
export const angleOf = (a: Vec2): number => Math.atan2(a[1], a[0]);
export const polar = (angle: number, radius = 1): Vec2 => [radius * Math.cos(angle), radius * Math.sin(angle)];
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);
