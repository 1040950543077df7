// The Chinese for each term of docs/errors.md: the phrases that an error's value may stand for.

export const TERMS: Record<string, string> = {
  // What was expected or found
  number: "数字",
  whole_number: "非负整数",
  boolean: "true 或 false",
  quoted_text: "用双引号括起来的文本",
  list: "列表",
  object: "对象",
  pair: "由两个数组成的列表（例如 [0, 9.8]）",
  reference: "物体的名称或它在 bodies 中的序号（从 0 开始）",
  keyword: "{known} 之一",
  given_text: "文本 {given}",
  literal: "{given}",
  described: "{description}",

  // Advice on an unknown word
  did_you_mean: '是不是想写 "{meant}"？',
  choices: "可选的有 {known}",

  // Objects
  scene_object: "场景（例如 {example}）",
  bounds_object: "边界（例如 {example}）",
  table_object: "桌面（例如 {example}）",
  attractor_object: "引力源（例如 {example}）",
  view_object: "视图（例如 {example}）",
  body_object: "物体（例如 {example}）",
  shape_object: "形状（例如 {example}）",
  sprite_object: "精灵图（例如 {example}）",
  fluid_object: "流体（例如 {example}）",
  copies_object: "对象（例如 {example}）",
  joint_object: "关节（例如 {example}）",
  motor_object: "马达（例如 {example}）",
  pair_rule_object: "物体对规则（例如 {example}）",
  soft_body_object: "软体（例如 {example}）",
  pin_object: "固定点（例如 {example}）",

  // Kinds of keyword
  body_type: "物体类型",
  shape_type: "形状类型",
  joint_type: "关节类型",
  soft_body_type: "软体类型",
  event_kind: "事件类别",
  direction: "方向",

  // What the package expected or found
  finite_number: "有限的数",
  whole_up_to: "0 到 {max} 之间的整数",
  number_up_to: "0 到 {max} 之间的数",
  positive: "大于 0 的数",
  not_negative: "不小于 0 的数",
  above_min: "不小于 limits.min 的值",
  text: "文本",
  text_or_bytes: "文本或 Uint8Array",
  one_of: "{known} 之一",
  function: "函数",
  plain_data: "纯数据",
  vector: "由两个数组成的列表或 { x, y }",
  pose: "{ position, angle }",
  instance: "{class} 对象",
  canvas: "<canvas> 元素或 OffscreenCanvas",
  image: "图片、画布、视频或 ImageBitmap",
  module_source: "URL、Response、字节数据或 WebAssembly.Module",
  left_out: "未设置的（它只出现在保存的场景中）",
  given_bigint: "BigInt {given}",
  given_list: "有 {length} 项的列表",

  // Subjects
  world: "世界",
  body: "物体",
  joint: "关节",
  soft_body: "软体",
  snapshot: "快照",

  // Why the module was not loaded
  unreachable: "无法获取 {address}（{detail}）",
  bad_status: "{response}的状态码是 {status}",
  html_page: "{response}是 HTML 页面，不是 WebAssembly",
  response_from: "来自 {address} 的响应",
  unnamed_response: "响应",
  other_build: "模块是 Carom {build}，而这个脚本需要与它配套的 {needed}",
  other_module: "这不是 Carom 的模块，这个脚本需要与它配套的 {needed}",
  host_error: "{detail}",
};
