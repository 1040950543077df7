// The Chinese for each code of docs/errors.md. A name in braces is one of the error's values.

export const CAUSES: Record<string, string> = {
  // Numbers, names and handles
  not_finite: "{field} 必须是有限的数",
  not_positive: "{field} 必须大于 0，实际为 {value}",
  out_of_range: "{field} 必须在 {min} 到 {max} 之间，实际为 {value}",
  inside_out_bounds: "边界颠倒了：在 x 和 y 方向上，min 都必须小于 max",
  too_big_for_bounds: "宽 {body} 的物体放不进宽 {room} 的边界",
  no_mass: "动态物体必须有质量，而线段、圆弧和折线没有质量：请添加一个实心形状，或把 type 改为 static 或 kinematic",
  name_taken: '名称 "{name}" 已被占用',
  dead_body: "这个物体不在世界中：它可能已被删除",
  dead_joint: "这个关节不在世界中：它可能已断开或被删除",
  dead_soft_body: "这个软体不在世界中：它可能已被删除",
  too_many: "{field} 的数量过多：上限为 {limit}",
  only_for_types: "{field} 只适用于以下类型：{types}",

  // Shapes
  no_shapes: "{field} 至少要包含一个形状",
  flat_outline: "{field} 围不出面积：多边形需要 3 个不共线的点",
  crossed_outline: "{field} 围成的轮廓与自身相交或相接：请检查各点的顺序",
  corners_too_round: "{field} 太大：圆角必须能容纳在轮廓之内",
  no_corners_to_round: "{field} 只适用于矩形和多边形",
  holes_need_polygon: "{field} 只适用于多边形",
  stray_hole: "{field} 中的每个洞都必须是多边形内部的轮廓，且不能碰到自身、多边形的轮廓或其他洞",
  empty_segment: "{field} 与 a 是同一个点：线段必须有长度",
  empty_arc: "{field} 与 from 是同一个角度：如果想要完整的圆环，请把两者都省略",
  too_few_points: "{field} 至少要包含 2 个不同的点",

  // Bodies
  no_direction: "{field} 必须是一个方向，而 [0, 0] 没有方向",
  no_density: "动态物体至少要有一个形状的 {field} 大于 0",
  static_body_moves: "静态物体的 {field} 必须为 0：要让它运动，请把 type 改为 kinematic",
  empty_sprite: "{field} 的宽和高都不能为 0",
  not_one_circle: "只有形状为单个居中圆形的物体才有 {field}：请改为设置它的 shapes",
  move_needs_enabled: "要移动物体，它的 {field} 必须为 true",
  move_needs_kinematic: "要这样移动物体，它的 {field} 必须是 kinematic：请改为设置它的 position 或 velocity",
  grab_needs_dynamic: "要抓取物体，它的 {field} 必须是 dynamic",
  not_grabbed: "必须先抓取 {field}，才能拖动它",

  // Joints
  joined_to_itself: "{field} 与 a 是同一个物体：物体不能与自身相连",
  zero_axis: "{field} 不能是零向量：它表示滑动的方向",
  zero_ratio: "{field} 不能为 0",
  empty_rod: "{field} 与 anchor_a 是同一个点：连杆必须有长度，请改用 hinge",
  gears_on_one_axle: "{field} 与 anchor_a 是同一个点：同轴的齿轮无法啮合",
  pulley_without_rope: "{field} 与锚点重合，绳子的长度成了 0",
  crossed_limits: "{field} 的顺序反了：第一个数不能大于第二个数",
  spring_limit_not_positive: "弹簧的 {field} 表示距离：第二个数必须大于 0",

  // Soft bodies
  rigid_only: "{field} 只适用于刚体",
  soft_needs_dynamic: "软体的 {field} 必须是 dynamic：要固定它，请使用 pins",
  soft_needs_one_shape: "软体的 {field} 只能有一个形状",
  skin_thickness: "skin 的 {field} 由 segments 决定：分段越多就越薄",
  skin_shape: "skin 的 {field} 必须是实心的，且不能有洞",
  rope_shape: "rope 的 {field} 必须是有两个端点的 capsule、segment、arc 或 chain",
  cloth_shape: "cloth 的 {field} 必须是 box",
  too_few_segments: "对于这么细长的形状，{field} 太少了",

  // Other requests
  inside_out_region: "在 x 和 y 方向上，{field} 都不能小于 min",
  same_body: "{field} 必须是另一个物体",
  rule_for_one_body: "{field} 与 a 是同一个物体：一条规则需要两个不同的物体",
  empty_snapshot: "{field} 是空的：请先存入一个快照",

  // The file
  file_too_big: "文件太大：上限为 {limit} 字节",
  not_unicode: "这不是 UTF-8 或 UTF-16 文本：请把文件另存为 UTF-8",
  character_cut_off: "文件在一个字符的中间被截断了",
  file_cut_off: "文件不完整，或者有括号或引号没有闭合",
  empty_file: '文件是空的：场景应是一个 JSON 对象，例如 { "bodies": [] }',
  nested_too_deeply: "列表和对象嵌套过深：上限为 {limit} 层",
  list_too_long: "这个列表太长：上限为 {limit} 项",
  version_zero: "没有版本 0：请写 1",
  later_version: "这个场景的版本是 {version}，而当前的 Carom 只能读取版本 {supported}：请使用更新的 Carom",

  // Syntax
  unclosed_comment: "这段注释缺少结尾的 */",
  trailing_text: "场景结束后还有多余的内容：请检查括号",
  control_character: "这段文本里有换行或制表符：请补上结尾的引号，或写成 \\n 或 \\t",
  bad_escape: "这段文本里的反斜杠不是有效的转义：反斜杠本身要写成 \\\\",
  wrong_quotes: '文本和字段名要用英文半角双引号，例如 "circle"',
  wrong_punctuation: "逗号、冒号和负号必须使用英文半角符号",
  unquoted_field: "此处应为用双引号括起来的字段名",
  missing_colon: "字段名后面缺少冒号",
  missing_comma: "前面缺少逗号，或者前一个值写错了",
  mismatched_bracket: "这个括号与前面尚未闭合的括号不匹配",
  bad_number: "数字应写成 12、-0.5 或 3e-4 这样的形式",
  non_finite_number: "{given} 不是有限的数",
  not_a_value: '此处应为数字、"文本"、true、false、[列表] 或 {对象}',

  // Fields and their values
  unknown_field: '未知字段 "{word}"：{advice}',
  unknown_keyword: '未知的{kind} "{word}"：{advice}',
  missing_field: '缺少字段 "{name}"',
  duplicate_field: '字段 "{name}" 出现了两次：请删除其中一个',
  conflicting_fields: "{first} 和 {second} 只能二选一",
  field_of_other_type: '类型 "{keyword}" 没有字段 "{name}"：它可用的字段有 {fields}',
  wrong_type: "此处应为{expected}，实际为{found}",
  not_two_numbers: "此处应为两个数，实际有 {count} 个",
  not_two_points: "此处应为两个点，例如 [[0, 0], [2, 0]]",
  not_four_numbers: "此处应为四个数：左、上、宽、高",
  too_many_layers: "一共只有 32 层，所以最大值是 4294967295",
  inside_out_rectangle: "矩形颠倒了：在 x 和 y 方向上，min 都必须小于 max",
  unreadable_value: "无法读取这个值：{detail}",

  // References to bodies
  no_body_at: "没有序号为 {place} 的物体：共有 {count} 个，序号从 0 开始",
  no_body_named: '没有名为 "{name}" 的物体',
  misspelt_body: '没有名为 "{name}" 的物体：是不是想写 "{meant}"？',
  duplicate_rule: "这两个物体之间已经有一条规则：请合并成一条",

  // Copies
  too_many_copied_parts: "复制出的形状和点过多：上限为 {limit}",
  too_many_fills: "使用 fill 的物体过多：上限为 {limit}",
  copied_text_too_long: "要复制的名称或颜色太长：上限为 {limit} 字节",
  fractional_row_growth: "row_growth 必须是整数",
  empty_row: "每一行至少要有一个副本：请修改 count、rows 或 row_growth",
  crossed_range: "范围应写成 [最小值, 最大值]：请对调这两个数",
  fill_with_position: "fill 会自行选择位置：请改为给出它的 min 和 max",
  fill_too_crowded: "这样的物体只放得下 {fit} 个：请减少数量、缩小物体或扩大矩形",

  // Soft bodies in a scene
  mixed_soft_body: "要么给出 body 及其 segments、thickness 和 pins，要么给出 parts 及其 columns 和 rest，两者不能混用",
  part_taken: "这个物体已经是某个软体的一部分",
  ragged_parts: "parts 必须排满每一行，且其中至少有一个物体",
  bad_rest: "rest 必须为每个部件给出一个点，并按从 +x 转向 +y 的方向排列",

  // Arguments and properties
  wrong_argument: "{field} 必须是{expected}，实际为{found}",
  unknown_option: "{field} 不是有效的字段：可用的字段有 {fields}",
  endless_object: "{field} 嵌套过深",
  read_only: "{subject}的 {field} 是只读的",
  not_a_property: "{subject}没有 {field} 属性：请使用 {meant}",
  many_bodies: "{field} 会生成多个物体：请使用 addAll",
  no_such_body: "{field} 是 {given}，但没有这个物体",

  // Objects that can't be used here, or now
  not_in_world: "这个{subject}不在世界中：它已被删除，或属于另一个世界",
  disposed: "这个{subject}已被释放",
  foreign_shape: "shape 不是这个物体当前的形状之一",
  foreign_snapshot: "这个快照属于另一个世界",
  step_in_handler: "世界不能在自己的事件处理函数中步进",
  nested_trial: "试运行中不能再嵌套试运行",

  // Drawing
  needless_resize: "只有 OffscreenCanvas 才需要 resize：请用 CSS 设置这块画布的大小",
  canvas_not_2d: "canvas 已经有一个非 2D 的绘图上下文",
  no_webgl: "canvas 无法使用 WebGL2：浏览器不支持，或者这块画布已用于 2D 绘图",
  shader_refused: "WebGL2 拒绝了渲染器的着色程序：{detail}",

  // Loading
  not_ready: "carom/fetch 尚未就绪：创建世界之前请先执行 `await init()`",
  load_failed: "无法加载 carom.wasm：{reason}",

  // What a program makes with `new CaromError`
  custom: "{detail}",
};
