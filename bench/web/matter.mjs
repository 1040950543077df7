// Matter.js, with its default iterations and no air drag. It counts milliseconds, and speeds in pixels a frame.
import Matter from "matter-js";

const { Bodies, Body, Composite, Engine } = Matter;
// Its tolerances suit balls of about 20 pixels.
const PIXELS_A_METRE = 40;
const FRAMES_A_SECOND = 60;
const vector = ([x, y], scale) => ({ x: x * scale, y: y * scale });
const pair = ({ x, y }, scale) => [x / scale, y / scale];

export function create({ gravity, restitution, friction, sleep, bodies }, dt) {
  const engine = Engine.create({ enableSleeping: sleep, gravity: { ...vector(gravity, PIXELS_A_METRE), scale: 1e-6 } });
  const speedScale = PIXELS_A_METRE / FRAMES_A_SECOND;
  const added = bodies.map(({ kind, shapes: [shape], position, velocity, density }) => {
    const { x, y } = vector(position, PIXELS_A_METRE);
    const options = { isStatic: kind === "static", density: density / PIXELS_A_METRE ** 2, frictionAir: 0 };
    const body =
      shape.type === "circle"
        ? Bodies.circle(x, y, shape.radius * PIXELS_A_METRE, options)
        : Bodies.rectangle(x, y, shape.size[0] * PIXELS_A_METRE, shape.size[1] * PIXELS_A_METRE, options);
    // Afterwards, because making a body static resets its material.
    Object.assign(body, { restitution, friction });
    Body.setVelocity(body, vector(velocity, speedScale));
    return body;
  });
  Composite.add(engine.world, added);
  const state = (body) => ({
    position: pair(body.position, PIXELS_A_METRE),
    angle: body.angle,
    velocity: pair(Body.getVelocity(body), speedScale),
    spin: Body.getAngularVelocity(body) * FRAMES_A_SECOND,
  });
  return { step: () => Engine.update(engine, dt * 1000), states: () => added.map(state) };
}
