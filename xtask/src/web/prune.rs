//! Takes the panic messages out of a linked module, with all that only they use.
//!
//! In a browser a panic prints nothing: it formats its message, drops it and traps. Here it traps at once, which is
//! what nightly Rust's `panic = "immediate-abort"` does. Every check stays. The linker's relocations then tell which
//! functions and constants are still referred to, and the rest become zeros for `wasm-opt` to remove. Nothing moves.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use wasmparser::{
    ExternalKind, FunctionBody, KnownCustom, Linking, Operator, Parser, Payload, RelocationType, SymbolInfo, TypeRef,
};

/// The opcode of `unreachable`, and also the count of a function that has no locals.
const TRAP: u8 = 0;

/// Has the linker keep its relocations.
pub const RUST_FLAG: &str = "-Clink-arg=--emit-relocs";

/// The custom sections that they come in, which the package has no use for.
pub const SECTIONS: [&str; 3] = ["linking", "reloc.CODE", "reloc.DATA"];

/// `wasm` must have been built with [`RUST_FLAG`].
pub fn prune(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::read(wasm)?;
    let mut pruned = wasm.to_vec();
    for path in module.paths_to_a_trap()? {
        path.clone().for_each(|place| _ = module.references.remove(&place));
        pruned[path].fill(TRAP);
    }
    let mut used = vec![false; wasm.len()];
    module.reachable_from(module.exports.clone()).into_iter().for_each(|item| used[item].fill(true));
    let bodies = module.bodies.iter().map(|body| body.range().start..body.range().end - 1);
    for place in bodies.chain(module.segments.iter().cloned()).flatten().filter(|&place| !used[place]) {
        pruned[place] = TRAP;
    }
    Ok(pruned)
}

/// The bytes of the file that hold a function or a constant.
type Item = Range<usize>;

/// What stands for any function of JavaScript's.
const IMPORT: Item = 0..0;

#[derive(Default)]
struct Module<'a> {
    /// The imported ones first.
    functions: Vec<Item>,
    bodies: Vec<FunctionBody<'a>>,
    segments: Vec<Range<usize>>,
    exports: Vec<Item>,
    /// By place in the file: what is called there, or whose address is written there.
    references: BTreeMap<usize, Item>,
}

impl<'a> Module<'a> {
    fn read(wasm: &'a [u8]) -> Result<Module<'a>> {
        let mut module = Module::default();
        let (mut section_starts, mut exported, mut symbols) = (Vec::new(), Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| range.start));
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        module.functions.extend(matches!(import?.ty, TypeRef::Func(_)).then_some(IMPORT));
                    }
                }
                Payload::ExportSection(exports) => exported = exports.into_iter().collect::<Result<_, _>>()?,
                Payload::CodeSectionEntry(body) => {
                    module.functions.push(body.range());
                    module.bodies.push(body);
                }
                Payload::DataSection(segments) => {
                    for segment in segments {
                        let segment = segment?;
                        module.segments.push(segment.range.end - segment.data.len()..segment.range.end);
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(parts) => {
                        for part in parts {
                            if let Linking::SymbolTable(table) = part? {
                                symbols = table.into_iter().collect::<Result<_, _>>()?;
                            }
                        }
                    }
                    KnownCustom::Reloc(relocations) => {
                        let start = section_starts[relocations.section_index() as usize];
                        for entry in relocations.entries() {
                            let entry = entry?;
                            if entry.ty != RelocationType::TypeIndexLeb {
                                let symbol = symbols.get(entry.index as usize).context("a symbol is missing")?;
                                let target = module.item(symbol).map(|item| (start + entry.offset as usize, item));
                                module.references.extend(target);
                            }
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        ensure!(!module.references.is_empty(), "the module was linked without its relocations");
        let exported = exported.iter().filter(|export| export.kind == ExternalKind::Func);
        module.exports = exported.map(|export| module.functions[export.index as usize].clone()).collect();
        Ok(module)
    }

    fn item(&self, symbol: &SymbolInfo<'_>) -> Option<Item> {
        match symbol {
            SymbolInfo::Func { index, .. } => self.functions.get(*index as usize).cloned(),
            SymbolInfo::Data { symbol: Some(data), .. } => {
                let start = self.segments.get(data.index as usize)?.start + data.offset as usize;
                Some(start..start + data.size as usize)
            }
            _ => None,
        }
    }

    /// The stretches of code that can only end in a trap: no branch leaves them, and they throw nothing to JavaScript.
    fn paths_to_a_trap(&self) -> Result<Vec<Range<usize>>> {
        use Operator::*;
        let mut paths = Vec::new();
        for body in &self.bodies {
            let mut code = body.get_operators_reader()?;
            let mut start = code.original_position();
            while !code.eof() {
                match code.read()? {
                    Unreachable => paths.push(start..code.original_position()),
                    Block { .. } | Loop { .. } | If { .. } | Else | End => {}
                    Br { .. } | BrIf { .. } | BrTable { .. } | Return => {}
                    _ => continue,
                }
                start = code.original_position();
            }
        }
        paths.retain(|path| !self.reachable_from(vec![path.clone()]).contains(&IMPORT));
        Ok(paths)
    }

    fn reachable_from(&self, mut waiting: Vec<Item>) -> Vec<Item> {
        let (mut seen, mut reached) = (BTreeSet::new(), Vec::new());
        while let Some(item) = waiting.pop() {
            if seen.insert((item.start, item.end)) {
                waiting.extend(self.references.range(item.clone()).map(|(_, target)| target.clone()));
                reached.push(item);
            }
        }
        reached
    }
}
