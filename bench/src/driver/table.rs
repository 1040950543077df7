//! Markdown tables, printed a row at a time so that a long run shows its progress, and the figures in them.

pub fn heading(title: &str, note: &str, columns: &[&str]) {
    println!("\n## {title}\n\n{note}\n");
    row(columns);
    row(&vec!["---"; columns.len()]);
}

pub fn row(cells: &[impl AsRef<str>]) {
    println!("| {} |", cells.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" | "));
}

/// Three significant digits, or all of those before the point.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    if value == 0.0 { "0".into() } else { format!("{value:.decimals$}") }
}

pub fn milliseconds(seconds: f64) -> String {
    figure(seconds * 1e3)
}

pub fn ratio(value: f64) -> String {
    format!("{}×", figure(value))
}

/// A relative error: a percentage where that is readable.
pub fn error(share: f64) -> String {
    if share == 0.0 || share >= 1e-4 { format!("{}%", figure(share * 100.0)) } else { format!("{share:.0e}") }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The value that `share` of the others don't exceed.
pub fn percentile(values: &[f64], share: f64) -> f64 {
    let rank = ((values.len() as f64 * share) as usize).min(values.len() - 1);
    *values.to_vec().select_nth_unstable_by(rank, f64::total_cmp).1
}
