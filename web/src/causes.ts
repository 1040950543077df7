// The code and the English of each error that the package makes itself. A name in braces is one of the error's values.
// The engine has tables of its own, and docs/errors.md lists them all.

export const CAUSES = {
  // Arguments and properties
  wrong_argument: "{field} must be {expected}, but is {found}",
  unknown_option: "{field} is not a field: the fields are {fields}",
  endless_object: "{field} is nested too deeply",
  read_only: "a {subject}'s {field} can only be read",
  not_a_property: "a {subject}'s {field} is not a property: use {meant}",
  many_bodies: "{field} makes many bodies: use addAll",
  no_such_body: "{field} is {given}, but there is no such body",

  // Objects that can't be used here, or now
  not_in_world: "this {subject} is not in the world: it was removed, or belongs to another",
  disposed: "this {subject} has been disposed of",
  foreign_shape: "shape is not one of this body's shapes as they are now",
  foreign_snapshot: "this snapshot is of another world",
  step_in_handler: "a world can't step inside its own event handler",
  nested_trial: "a trial can't hold another",

  // Drawing
  needless_resize: "only an OffscreenCanvas needs resize: size this canvas with CSS",
  canvas_not_2d: "canvas already has a context that is not 2D",
  no_webgl: "canvas has no WebGL2: the browser lacks it, or the canvas is already 2D",
  shader_refused: "WebGL2 refused the renderer's program: {detail}",

  // Loading
  not_ready: "carom/fetch is not ready: `await init()` before making a world",
  load_failed: "can't load carom.wasm: {reason}",

  // What a program makes with `new CaromError`
  custom: "{detail}",
} as const;

/** The phrases that a value may stand for. */
export const TERMS = {
  // What was expected or found
  finite_number: "a finite number",
  whole_up_to: "a whole number from 0 to {max}",
  number_up_to: "from 0 to {max}",
  positive: "greater than 0",
  not_negative: "0 or more",
  above_min: "no less than limits.min",
  boolean: "true or false",
  text: "text",
  text_or_bytes: "text or a Uint8Array",
  one_of: "one of {known}",
  function: "a function",
  list: "a list",
  object: "an object",
  plain_data: "plain data",
  vector: "a list of two numbers, or { x, y }",
  pose: "{ position, angle }",
  instance: "a {class}",
  canvas: "a <canvas> element or an OffscreenCanvas",
  image: "an image, a canvas, a video or an ImageBitmap",
  module_source: "a URL, a Response, bytes or a WebAssembly.Module",
  left_out: "left to saved scenes",
  given_text: "the text {given}",
  given_bigint: "the BigInt {given}",
  given_list: "a list of {length}",
  literal: "{given}",

  // Subjects
  world: "world",
  body: "body",
  joint: "joint",
  soft_body: "soft body",
  snapshot: "snapshot",

  // Why the module was not loaded
  unreachable: "{address} can't be fetched ({detail})",
  bad_status: "{response} has the status {status}",
  html_page: "{response} is an HTML page, not WebAssembly",
  response_from: "{address}",
  unnamed_response: "the response",
  other_build: "the module is Carom {build}, and this script needs the one that came with it, {needed}",
  other_module: "the module is not Carom's, and this script needs the one that came with it, {needed}",
  host_error: "{detail}",
} as const;
