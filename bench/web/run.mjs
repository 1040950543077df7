// `node run.mjs ENGINE` reads a job on standard input and prints its outcome; see ../src/lib.rs.
// An engine's module exports `create(scene, dt)`, which gives `{ step(), states() }`.
import { json } from "node:stream/consumers";

const DT = 1 / 60;
// Steps on a spare world, so that the timed ones don't include the JIT's warm-up.
const WARM_UP_STEPS = 20;

const job = await json(process.stdin);
const { create } = await import(`./${process.argv[2]}.mjs`);

const spare = create(job.scene, DT);
for (let i = 0; i < Math.min(WARM_UP_STEPS, job.steps); i++) spare.step();

const engine = create(job.scene, DT);
const step_seconds = Array.from({ length: job.steps }, () => {
  const start = performance.now();
  engine.step();
  return (performance.now() - start) / 1000;
});
// Box2D's module may hold worker threads, which would keep the process alive.
process.stdout.write(JSON.stringify({ step_seconds, frames: [engine.states()] }), () => process.exit(0));
