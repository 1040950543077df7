// What lies behind the bodies: the sky, far hills, trees, the back wall of the caves, and what holds up the lifts.
import type { Camera, Context2D, Vec2 } from "carom";
import { add, clamp, subtract } from "../../../vector";
import { disc, line, polygon, ring } from "../../paint";
import { AXLES } from "../buggy";
import { CAMP, FERRY, GROUND, HOIST, ROCKET_START, WHEEL } from "../camp";
import { WIDTH } from "../landscape";
import { hash, noise } from "../noise";
import { DAY_SECONDS, type Digger } from "../rules";
import { box, fill, oval, pen, placed } from "./brush";

/** `lag` is the share of the camera's motion that a range goes along with. Each has a colour by day and at dusk. */
const RANGES = [
  { lag: 0.85, height: 8, width: 5, colors: ["#9cc6ee", "#b9749b"] },
  { lag: 0.7, height: 5, width: 6, colors: ["#84bfc9", "#7d5a8f"] },
  { lag: 0.5, height: 3, width: 7, colors: ["#6fb98f", "#4c5678"] },
];
const TIMBER = "#7a5230";

export function drawBackdrop(context: Context2D, camera: Camera, game: Digger): void {
  if (camera.visible.min[1] < GROUND + 5) drawSky(context, camera, 1 - game.secondsLeft / DAY_SECONDS);
  drawLand(context, camera, game);
  if (camera.visible.min[0] < CAMP.max[0]) drawCamp(context, game);
  const { chassis, wheels } = game.buggy;
  const { position, angle } = chassis.interpolated_pose;
  wheels.forEach((wheel, index) => {
    const along = 0.4 * AXLES[index][0];
    const pivot = add(position, [along * Math.cos(angle), along * Math.sin(angle)]);
    line(context, [pivot, wheel.interpolated_pose.position], "#3b4252", 0.16);
  });
}

/** `day` runs from 0 to 1. */
function drawSky(context: Context2D, { visible: { min, max }, center }: Camera, day: number): void {
  const tint = ([noon, dusk]: string[]) => `color-mix(in srgb, ${noon}, ${dusk} ${Math.round(100 * day ** 4)}%)`;
  const horizon = (lag: number) => GROUND + lag * (center[1] - GROUND + 2);
  const sky = context.createLinearGradient(0, horizon(0.85) - 14, 0, horizon(0.85));
  sky.addColorStop(0, tint(["#3f9cf0", "#40357f"]));
  sky.addColorStop(1, tint(["#d6f0ff", "#ffab6b"]));
  box(context, [min[0], min[1], max[0] - min[0], max[1] - min[1]], sky);

  const sun: Vec2 = [center[0] + 0.3 * (max[0] - min[0]), horizon(0.9) - 8 + 5 * day];
  for (const radius of [2, 1.4]) disc(context, sun, radius, "#fff6c828");
  disc(context, sun, 0.9, tint(["#fffbe0", "#ffd08a"]));

  const drift = 0.8 * center[0] + 60 * day;
  for (let cloud = Math.floor((min[0] - drift) / 7) - 1; 7 * cloud + drift < max[0] + 2; cloud++) {
    const [x, y] = [7 * cloud + drift + 3 * hash(1, cloud), horizon(0.8) - 6.5 - 7 * hash(2, cloud)];
    const path = "M-1.5 0 a.5 .5 0 0 1 .2 -.95 a.85 .85 0 0 1 1.6 -.25 a.6 .6 0 0 1 .9 .4 a.41 .41 0 0 1 .1 .8 z";
    placed(context, x, y, 0, 0.6 + 0.5 * hash(3, cloud), () => fill(context, path, tint(["#f4faff", "#f5b5b0"])));
  }

  RANGES.forEach(({ lag, height, width, colors }, range) => {
    const shift = lag * center[0];
    const ridge: Vec2[] = [max, [min[0], max[1]]];
    for (let x = Math.floor(min[0] - shift); x + shift < max[0] + 0.5; x += 0.5) {
      const rise = 0.2 + 0.7 * noise(range + 10, x / width) + 0.12 * noise(range, (3 * x) / width);
      ridge.push([x + shift, horizon(lag) - height * rise]);
    }
    polygon(context, ridge, tint(colors));
  });
}

function drawLand(context: Context2D, { visible: { min, max } }: Camera, { terrain }: Digger): void {
  const { landscape } = terrain;
  const [first, last] = [Math.floor(min[0]) - 2, Math.ceil(max[0]) + 2].map((x) => clamp(x, 0, WIDTH));
  const wall: Vec2[] = [
    [last, max[1]],
    [first, max[1]],
  ];
  for (let x = first; x <= last; x++) {
    wall.push([x, Math.min(landscape.surface[x] + 0.2, max[1])]);
    const wooded = (x < 4 || x > CAMP.max[0] - 12) && x < WIDTH && hash(4, x) < 0.16;
    if (wooded && terrain.at([x, landscape.topRow(x)]) === "turf") {
      placed(context, x + 0.5, landscape.topRow(x) + 1, 0, 0.9 + 0.5 * hash(5, x), () => drawTree(context, x));
    }
  }
  const rock = context.createLinearGradient(0, GROUND, 0, GROUND + 50);
  rock.addColorStop(0, "#4a3226");
  rock.addColorStop(0.25, "#2f2e3d");
  rock.addColorStop(1, "#1e1b36");
  polygon(context, wall, rock);
  for (let x = first; x < last; x++) {
    for (let y = Math.max(Math.floor(min[1]), landscape.topRow(x) + 2); y < max[1]; y++) {
      if (terrain.at([x, y]) || hash(6, x, y) > 0.4) continue;
      oval(context, x + hash(7, x, y), y + 0.5, 0.2 + 0.3 * hash(8, x, y), 0.18, "#ffffff0a");
    }
  }
}

function drawTree(context: Context2D, column: number): void {
  box(context, [-0.14, -2.2, 0.28, 2.2], TIMBER);
  if (column % 2) {
    fill(context, "M0 -4.6 l.8 1.3 h-.35 l.65 1 h-.4 l.65 .9 h-2.7 l.65 -.9 h-.4 l.65 -1 h-.35 z", "#2c8a5a");
    fill(context, "M0 -4.6 v3.2 h-1.35 l.65 -.9 h-.4 l.65 -1 h-.35 z", "#3aa068");
  } else {
    for (const x of [-0.6, 0.6]) disc(context, [x, -2.4], 0.75, "#35964f");
    disc(context, [-0.05, -3], 0.9, "#4bb05a");
    disc(context, [-0.3, -3.25], 0.4, "#66c469");
  }
}

function drawCamp(context: Context2D, { lifts, rocket, launchedAt, world }: Digger): void {
  const { hub, radius, hang } = WHEEL;
  pen(context, `M${hub[0] - 3} ${GROUND} L${hub.join()} L${hub[0] + 3} ${GROUND}`, "#56647e", 0.3);
  for (const size of [radius, 0.55 * radius]) ring(context, hub, size, "#f8f0e0", 0.12);
  for (const { body } of lifts.gondolas) {
    line(context, [hub, subtract(body.interpolated_pose.position, [0, hang])], "#f8f0e0", 0.12);
  }
  disc(context, hub, 0.5, "#e8504a");
  disc(context, hub, 0.2, "#ffd43b");

  const [x, y] = lifts.hoist.body.interpolated_pose.position;
  placed(context, HOIST.from[0], GROUND, 0, 1, () => {
    pen(context, "M-1.9 0 L-1 -4 H1 L1.9 0 M-1.35 -2.5 h2.7 L-1 -4 M-1.35 -2.5 L1 -4", TIMBER, 0.18);
    placed(context, -0.6, -4.1, y / 0.6, 1, () => pen(context, "M-.55 0 h1.1 M0 -.55 v1.1", "#56647e", 0.08));
    ring(context, [-0.6, -4.1], 0.6, "#3b4252", 0.13);
  });
  pen(context, `M${x} ${GROUND - 4.1} V${y - 1.3} l-1.3 1.1 m1.3 -1.1 l1.3 1.1`, "#aab4c4", 0.05);

  const ferry = lifts.ferry.body.interpolated_pose.position;
  placed(context, ferry[0], FERRY.from[1], 0, 1, () => {
    pen(context, "M-1.3 0 L-1 -2.4 M1.3 0 L1 -2.4", "#56647e", 0.04);
    fill(context, "M-1.4 -3 l-.9 -.8 v1.6 z", "#e8504a");
    oval(context, 0, -3, 1.9, 0.85, "#f8f0e0");
    oval(context, 0, -3, 1.9, 0.3, "#e8504a");
  });

  if (launchedAt === undefined) return;
  const length = Math.min(3 * (world.time - launchedAt) + 0.5, 3) * (1 + 0.15 * Math.sin(50 * world.time));
  placed(context, ROCKET_START[0], rocket.interpolated_pose.position[1] + 2.5, 0, 1, () => {
    fill(context, `M-.55 0 Q-.9 1 0 ${length} Q.9 1 .55 0`, "#ff8a1f");
    fill(context, `M-.3 0 Q-.5 .6 0 ${0.6 * length} Q.5 .6 .3 0`, "#fff3b0");
  });
}
