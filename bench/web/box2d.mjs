// Box2D 3 as WebAssembly with SIMD, set up like the native one. The process is short, so handles are never freed.
import load from "box2d3-wasm";

const B = await load();
const SUBSTEPS = 4;
const make = (Type, fields) => Object.assign(new Type(), fields);
const vector = ([x, y]) => new B.b2Vec2(x, y);

function addShape(id, def, shape) {
  const { type, radius, size, offset, angle, a, b, points } = shape;
  if (type === "circle") {
    B.b2CreateCircleShape(id, def, make(B.b2Circle, { center: vector([0, 0]), radius }));
  } else if (type === "capsule") {
    B.b2CreateCapsuleShape(id, def, make(B.b2Capsule, { center1: vector(a), center2: vector(b), radius }));
  } else if (type === "segment") {
    B.b2CreateSegmentShape(id, def, make(B.b2Segment, { point1: vector(a), point2: vector(b) }));
  } else if (type === "polygon") {
    B.b2CreatePolygonShape(id, def, B.b2MakePolygon(B.b2ComputeHull(points.map(vector)), 0));
  } else {
    const turn = make(B.b2Rot, { c: Math.cos(angle), s: Math.sin(angle) });
    B.b2CreatePolygonShape(id, def, B.b2MakeOffsetBox(size[0] / 2, size[1] / 2, vector(offset), turn));
  }
}

export function create({ gravity, restitution, friction, sleep, bodies, hinges }, dt) {
  const settings = { gravity: vector(gravity), enableSleep: sleep, maximumLinearSpeed: 1e9 };
  const world = B.b2CreateWorld(Object.assign(B.b2DefaultWorldDef(), settings));
  const ids = bodies.map((body) => {
    const id = B.b2CreateBody(
      world,
      Object.assign(B.b2DefaultBodyDef(), {
        type: B.b2BodyType[`b2_${body.kind}Body`],
        position: vector(body.position),
        allowFastRotation: body.shapes[0].type === "circle",
      }),
    );
    const def = B.b2DefaultShapeDef();
    def.density = body.density;
    def.material = Object.assign(def.material, { friction, restitution });
    for (const shape of body.shapes) addShape(id, def, shape);
    B.b2Body_SetLinearVelocity(id, vector(body.velocity));
    B.b2Body_SetAngularVelocity(id, body.spin);
    return id;
  });
  const ground = B.b2CreateBody(world, B.b2DefaultBodyDef());
  for (const { a, b, anchor } of hinges) {
    const frame = ([x, y] = [0, 0]) =>
      make(B.b2Transform, { p: vector([anchor[0] - x, anchor[1] - y]), q: make(B.b2Rot, { c: 1, s: 0 }) });
    const def = B.b2DefaultRevoluteJointDef();
    def.base = Object.assign(def.base, {
      bodyIdA: ids[b] ?? ground,
      bodyIdB: ids[a],
      localFrameA: frame(bodies[b]?.position),
      localFrameB: frame(bodies[a].position),
    });
    B.b2CreateRevoluteJoint(world, def);
  }
  const state = (id) => {
    const [p, q, v] = [B.b2Body_GetPosition(id), B.b2Body_GetRotation(id), B.b2Body_GetLinearVelocity(id)];
    const spin = B.b2Body_GetAngularVelocity(id);
    return { position: [p.x, p.y], angle: Math.atan2(q.s, q.c), velocity: [v.x, v.y], spin };
  };
  return { step: () => B.b2World_Step(world, dt, SUBSTEPS), states: () => ids.map(state) };
}
