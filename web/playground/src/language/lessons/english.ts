// The words of the lessons, in English.

/** The name of a knob, a reading, a graph or a line on one. */
export type Term = keyof typeof lessons.terms;

export const lessons = {
  title: "Lessons",
  stage: "The lesson's experiment. Its sliders and results follow.",
  results: { title: "Results", quantity: "Quantity", formula: "Formula", measured: "Measured", difference: "Off by" },
  again: "Run again",
  edit: "Open as a scene",
  help: {
    goal: "Predict the result, then compare the formula's value with the one that is measured in the simulation.",
    pointer: [
      "Move a slider to run the experiment again with that value.",
      "Share a link to send the lesson with its sliders as they are.",
      "Open it as a scene to add things to it or take it apart.",
    ],
  },
  each: {
    projectile: {
      title: "Projectile",
      about: "Which angle throws furthest?",
      theory: "A thrown ball keeps its speed across while gravity changes its speed upward, so its path is a parabola.",
    },
    atwood: {
      title: "Atwood's machine",
      about: "Two weights share a rope",
      theory: "Only the difference of the two weights drives them, and it has to move both masses.",
    },
    collision: {
      title: "Collisions on a line",
      about: "Momentum is kept, and energy may not be",
      theory: "A collision keeps the total momentum, and the carts part at e times the speed at which they met.",
    },
    pi: {
      title: "π from blocks",
      about: "Count the clacks",
      theory:
        "Energy keeps the blocks' velocities on a circle, and each hit marks off an equal arc, so a mass ratio of 100ⁿ counts out the digits of π.",
    },
    race: {
      title: "Hoop against disc",
      about: "Which rolls down first?",
      theory:
        "A hoop (I = m r²) puts more of its energy into spin than a disc (I = ½ m r²), so it loses at any mass, unless both slide.",
    },
    pendulum: {
      title: "Pendulum",
      about: "When is a swing small?",
      theory: "A small swing's period depends only on the length and on gravity, and a wide swing takes longer.",
    },
    kepler: {
      title: "Kepler's laws",
      about: "Equal areas in equal times",
      theory:
        "A planet follows an ellipse and sweeps equal areas in equal times, and its period doesn't depend on the eccentricity.",
    },
    floating: {
      title: "Floating",
      about: "Archimedes' principle",
      theory:
        "A block sinks until the liquid that it displaces weighs as much as it does, or to the bottom if it is denser.",
    },
    piston: {
      title: "Gas pressure",
      about: "Atoms drum on a piston",
      theory:
        "Pressure is the momentum that atoms bring to each metre of the piston in a second, and is higher when the atoms themselves cover a share η of the area.",
    },
    maxwell: {
      title: "Maxwell's distribution",
      about: "From one speed to many",
      theory:
        "The atoms all start at one speed, and collisions spread them into Maxwell's curve, here for two dimensions.",
    },
  },
  terms: {
    acceleration: "Acceleration a",
    across: "Across",
    angle: "Angle",
    area: "Area",
    atomMass: "Atom's mass",
    atoms: "Atoms",
    axis: "Semi-major axis",
    blockDensity: "Block's density",
    blockHeight: "Block's height",
    blue: "Blue",
    blueAfter: "Blue after, v₂",
    blueMass: "Blue mass",
    disc: "Disc",
    discAcceleration: "Disc's a",
    distance: "Distance",
    distribution: "Distribution of speeds",
    draught: "Depth under d",
    eccentricity: "Eccentricity",
    energyLost: "Energy lost",
    fastShare: "Atoms above 2kT",
    flightTime: "Time in the air",
    formula: "Formula",
    friction: "Friction",
    furthest: "Furthest distance",
    gravity: "Gravity",
    height: "Height H",
    hits: "Collisions N",
    hoop: "Hoop",
    hoopAcceleration: "Hoop's a",
    hoopMass: "Hoop's mass",
    idealPressure: "Ideal gas P₀",
    length: "Length",
    liquidDensity: "Liquid's density",
    massRatio: "Mass ratio",
    meanSpeed: "Mean speed",
    measured: "Measured",
    orange: "Orange",
    orangeAfter: "Orange after, v₁",
    orangeMass: "Orange mass",
    period: "Period T",
    planet: "From the sun",
    pressure: "Mean pressure so far",
    range: "Range R",
    realPressure: "Real gas P",
    restitution: "Restitution",
    slope: "Slope",
    smallPeriod: "Small swing T₀",
    smallSwing: "Small-swing formula",
    speed: "Speed",
    sun: "Sun's pull",
    sweep: "Swept dA/dt",
    swing: "Swing",
    temperature: "Temperature",
    tension: "Tension T",
    upward: "Upward",
    velocity: "Velocity",
  },
};
