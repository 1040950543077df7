// The start area, which is the same in every landscape. The unit is a tile, and y points down.
import type { Region, Vec2 } from "carom";

export const UP: Vec2 = [0, -1];
/** The level of the camp's ground. */
export const GROUND = 30;
/** The row of the world in which the plan starts. */
export const PLAN_TOP = GROUND - 13;

/**
 * `#` is ground, `"` turf, `.` a cave and `S` steel. `-=-` is a ledge, `C` a crate, `*` a star, and a digit a
 * gem, which is buried unless a cave is on its left. A space is left to the landscape.
 */
export const PLAN = [
  "                                                    ",
  "                                  *                 ",
  "            1         0 0 0                         ",
  '                -=-             """""               ',
  "                                 ###                ",
  "                                  #                 ",
  "                                                    ",
  "                          1                         ",
  "                                                    ",
  "  1                      -=-                        ",
  "                             0                      ",
  "                    C       -=-                     ",
  "                   CC   C          C 0              ",
  "                               -=-    SSSSSSSSSSSSS ",
  "                   #0#        #...#                 ",
  "                   ###   0    #...# 0               ",
  "                   ...       ......#    0    1      ",
  "                  ..1..     ..1....#     0          ",
  "                   ###       ##...#                 ",
  "                              #...#   .....         ",
  "                              #.........0.1..       ",
  "                              #.......C......2      ",
  "                              #...############      ",
  "                       ....   #...#                 ",
  "                     ...............                ",
  "                    ..2....C..........1.            ",
  "                    ###########...######            ",
  "                              #####                 ",
];

export const CAMP: Region = { min: [0, 0], max: [64, PLAN_TOP + PLAN.length + 2] };
export const HERO_START: Vec2 = [43.5, GROUND - 0.5];
export const BUGGY_START: Vec2 = [47.5, GROUND - 1];
export const ROCKET_START: Vec2 = [40.5, GROUND - 3];
/** Nothing can be built over the steel pad, so there is always room to come home to. */
export const PAD: Region = { min: [38, 0], max: [51, GROUND] };

export const WHEEL = { hub: [11, GROUND - 6.5] as Vec2, radius: 4.5, hang: 1.25, gondolas: 5, seconds: 16 };
export const HOIST = { from: [32.5, GROUND + 1.75] as Vec2, to: [32.5, GROUND + 12.6] as Vec2, seconds: 10 };
export const FERRY = { from: [21, GROUND - 9.75] as Vec2, to: [29.25, GROUND - 9.75] as Vec2, seconds: 8 };
