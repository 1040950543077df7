//! Finds an order for a module's functions in which gzip, which looks only 32 KB back, finds the most repeats.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use wasm_encoder::{NameMap, NameSection, Section};
use wasmparser::{Parser, Payload, TypeRef};

/// Functions are alike if they share runs of this many bytes.
const RUN: usize = 6;

/// A function's pull on those like it has halved after about this many bytes.
const REACH: f64 = 2000.0;

/// Names each function by its place in that order, for `wasm-opt` to sort by. `wasm` must have no names yet.
pub fn name_in_order(wasm: &mut Vec<u8>) -> Result<()> {
    let (mut first, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                first = imports.into_imports().flatten().filter(|import| matches!(import.ty, TypeRef::Func(_))).count();
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let (mut names, mut section) = (NameMap::new(), NameSection::new());
    for (index, place) in (first as u32..).zip(places(&bodies)) {
        names.append(index, &format!("{place:06}"));
    }
    section.functions(&names);
    section.append_to(wasm);
    Ok(())
}

/// Each function's place. The next is always the one most like the last few, with rare runs counting for most.
fn places(bodies: &[&[u8]]) -> Vec<usize> {
    let runs: Vec<BTreeSet<&[u8]>> = bodies.iter().map(|body| body.windows(RUN).collect()).collect();
    let mut holders: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
    for (function, runs) in runs.iter().enumerate() {
        runs.iter().for_each(|run| holders.entry(run).or_default().push(function));
    }
    let (mut places, mut pulls) = (vec![None; bodies.len()], vec![0.0f64; bodies.len()]);
    for place in 0..bodies.len() {
        let waiting = (0..bodies.len()).filter(|&function| places[function].is_none());
        let Some(next) = waiting.max_by(|&a, &b| pulls[a].total_cmp(&pulls[b])) else { break };
        places[next] = Some(place);
        let fading = REACH / (REACH + bodies[next].len() as f64);
        pulls.iter_mut().for_each(|pull| *pull *= fading);
        for holders in runs[next].iter().map(|run| &holders[run]) {
            holders.iter().for_each(|&function| pulls[function] += 1.0 / (holders.len() * runs[function].len()) as f64);
        }
    }
    places.into_iter().flatten().collect()
}
