// The levels, easiest first. The sling is at x = 0, and the ground at y = 0.
import type { JointDefinition, Region, Vec2 } from "carom";
import type { Seed } from "./materials";
import { block, boulder, capstone, cliff, crane, frame, guard, robot, roof, toadstool } from "./parts";
import { PLANK, STOREY, type Piece } from "./parts";

export interface Level {
  name: "hut" | "towers" | "bridge" | "gale" | "cave" | "temple" | "foundry";
  shots: readonly Seed[];
  /** Where the targets are. */
  site: Region;
  /** A function, so that each attempt has `data` of its own. */
  pieces: () => Piece[];
  ropes?: readonly JointDefinition[];
  /** Its mean push on a shot, in newtons to the right. */
  wind?: number;
  /** The seconds of flight that the aim line shows, if it is longer than usual. */
  sight?: number;
}

/** A rope that hangs straight down to a named piece. */
function rope(a: string, [x, y]: Vec2, top: number, break_force: number): JointDefinition {
  return { type: "rope", a, anchor_a: [x, y], anchor_b: [x, top], length: top - y, break_force };
}

export const LEVELS: readonly Level[] = [
  {
    name: "hut",
    shots: ["conker", "conker", "conker"],
    site: { min: [13, 0], max: [22, 6.5] },
    pieces: () => [
      ...frame("wood", "wood", 17, 0, 3),
      ...frame("clay", "wood", 17, STOREY),
      roof(17, 2 * STOREY, 3),
      robot(17, 0),
      robot(17, STOREY),
      block("clay", 19.6, 0, 0.8),
      block("wood", 20.5, 0, 0.8),
      block("clay", 20.05, 0.8, 0.8),
    ],
  },
  {
    name: "towers",
    shots: ["conker", "flint", "conker", "conker"],
    site: { min: [12.5, 0], max: [25, 9] },
    pieces: () => [
      ...frame("stone", "wood", 15.5, 0),
      ...frame("wood", "wood", 15.5, STOREY),
      ...frame("clay", "wood", 15.5, 2 * STOREY),
      robot(15.5, STOREY),
      guard(15.5, 3 * STOREY),
      cliff(21.5, -3.4, 0, 3.4, 0, 2.3, 1.5, -2.3, 1.5),
      ...frame("wood", "wood", 21.5, 1.5, 3),
      ...frame("wood", "wood", 21.5, 1.5 + STOREY),
      roof(21.5, 1.5 + 2 * STOREY),
      guard(21.5, 1.5),
      robot(21.5, 1.5 + STOREY),
    ],
  },
  {
    // The pier bears the two spans, but not the boulder as well.
    name: "bridge",
    shots: ["conker", "conker", "conker"],
    site: { min: [11, 0], max: [26, 7.5] },
    pieces: () => [
      cliff(11, 0, 0, 6, 0, 6, 3, 6.2, 3.2, 5.9, 3.2, 5.9, 3.82, 2.9, 4.3, 1.4, 4.3, 0.6, 2.6),
      cliff(23, 0, 0, 4, 0, 3.2, 3.6, 2.3, 5.4, 0.1, 5.4, 0.1, 3.2, -0.2, 3.2, 0, 3),
      boulder(13.75, 4.3, 1.1),
      block("stone", 18.46, 3.2, 3, 0.6),
      block("stone", 21.54, 3.2, 3, 0.6),
      block("stone", 20, 0, 0.36, 3.2),
      robot(18.9, 0),
      robot(21.1, 0),
    ],
  },
  {
    name: "gale",
    shots: ["conker", "puffball", "conker", "conker"],
    site: { min: [12, 0], max: [25.5, 10] },
    wind: -9,
    pieces: () => [
      ...frame("wood", "wood", 14.5, 0),
      roof(14.5, STOREY),
      guard(14.5, 0),
      crane(24, 9, 5.5),
      { ...block("wood", 20.5, 5.2, 3.2, PLANK), name: "swing", linear_damping: 1.5 },
      robot(20.5, 5.2 + PLANK),
      block("stone", 17.6, 0, 0.9, 1.6),
      ...frame("clay", "wood", 20.5, 0, 3),
      robot(20.5, 0),
      block("clay", 19.8, STOREY, 0.8),
      block("clay", 21.2, STOREY, 0.8),
    ],
    ropes: [rope("swing", [19.1, 5.4], 9, 400), rope("swing", [21.9, 5.4], 9, 400)],
  },
  {
    name: "cave",
    shots: ["conker", "conker", "puffball", "conker"],
    site: { min: [10, 0], max: [28, 7.5] },
    sight: 2.8,
    pieces: () => [
      cliff(10.5, 0, 0, 2.2, 0, 2.2, 3.4, 3, 4, 8, 4.2, 8.4, 4.7, 7.6, 5.2, 2, 5.2, 0.8, 3.8),
      ...frame("wood", "wood", 16.8, 0),
      robot(16.8, 0),
      robot(16.8, STOREY),
      robot(14.2, 0),
      guard(15.5, 5.2),
      block("clay", 13.8, 5.2, 0.6, 1.2),
      cliff(25.2, 0, 0, 3.6, 0, 3, 4.8, 1.1, 5.1, 0.6, 2.6),
      toadstool(26, 3.2, 1.4),
    ],
  },
  {
    // Three columns share the capstone. Without the first, nearly all of it is on the second.
    name: "temple",
    shots: ["conker", "conker"],
    site: { min: [12, 0], max: [28, 7.5] },
    pieces: () => [
      cliff(9, 0, 0, 3.6, 0, 2.7, 2.4, 1.9, 3.3, 1.1, 3.1),
      block("clay", 16.2, 0, 1.1, 3.6),
      block("stone", 19.2, 0, 0.7, 3.6),
      block("clay", 22.8, 0, 1.1, 3.6),
      capstone(19.5, 3.6, 7.8, 1.05),
      robot(18, 0),
      robot(20.2, 0),
      guard(21.45, 0),
      cliff(25, 0, 0, 3.2, 0, 2.5, 5.6, 0.7, 5.6),
      robot(26.6, 5.6),
    ],
  },
  {
    name: "foundry",
    shots: ["flint", "conker", "puffball", "flint"],
    site: { min: [9, 0], max: [28, 12] },
    wind: 5,
    pieces: () => [
      cliff(9.5, 0, 0, 2.6, 0, 2.3, 2.6, 0.7, 2.6),
      guard(11, 2.6),
      ...frame("stone", "stone", 15.5, 0),
      ...frame("stone", "wood", 15.5, STOREY),
      ...frame("clay", "wood", 15.5, 2 * STOREY),
      roof(15.5, 3 * STOREY),
      guard(15.5, STOREY),
      robot(15.5, 2 * STOREY),
      cliff(18.2, 0, 0, 2, 0, 1.7, 4.6, 1.1, 5.4, 0.5, 4.8),
      ...frame("stone", "stone", 23.2, 0, 3.6),
      ...frame("wood", "stone", 23.2, STOREY, 3.2),
      guard(23.2, 0),
      robot(23.2, STOREY),
      crane(27, 11, 4.5),
      { ...boulder(23.2, 8, 0.9), name: "weight" },
    ],
    ropes: [rope("weight", [23.2, 9.8], 11, 420)],
  },
];
