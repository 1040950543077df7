// What the player can press.
import type { Buttons } from "../../input/buttons";

export type Button = "left" | "right" | "up" | "down" | "jump" | "dig" | "build" | "use" | "home";
export type DiggerButtons = Buttons<Button>;
