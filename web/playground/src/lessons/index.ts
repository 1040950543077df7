// The lessons, in the order of a first course.
import { atwood } from "./atwood";
import { collision } from "./collision";
import { floating } from "./floating";
import { kepler } from "./kepler";
import type { Lesson } from "./lesson";
import { maxwell } from "./maxwell";
import { pendulum } from "./pendulum";
import { pi } from "./pi";
import { piston } from "./piston";
import { projectile } from "./projectile";
import { race } from "./race";

const ALL = { projectile, atwood, collision, pi, race, pendulum, kepler, floating, piston, maxwell };

export type LessonName = keyof typeof ALL;
export const LESSONS: Record<LessonName, Lesson> = ALL;
export const LESSON_NAMES = Object.keys(ALL) as LessonName[];
