//! Writes a drawing as an SVG file.

use std::fmt;
use std::io::{self, Write};

use kurbo::{BezPath, PathEl, Point};

use crate::color::Color;
use crate::drawing::{Block, Drawing, Item};
use crate::text::printable;

pub fn write(drawing: &Drawing, title: Option<&str>, out: &mut impl Write) -> io::Result<()> {
    let (width, height) = drawing.size.into();
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(out, r#"viewBox="0 0 {width} {height}" stroke-linejoin="round">"#)?;
    if let Some(title) = title {
        writeln!(out, "<title>{}</title>", escape(title))?;
    }
    writeln!(out, r#"<rect width="{width}" height="{height}"{}/>"#, Paint("fill", drawing.background))?;
    for item in &drawing.items {
        match item {
            Item::Block(block) => write_block(block, out)?,
            Item::Path { path, fill, line, width, round_ends } => {
                write_path(path, out)?;
                write_paints(*fill, *line, *width, out)?;
                if *round_ends {
                    write!(out, r#" stroke-linecap="round""#)?;
                }
            }
        }
        writeln!(out, "/>")?;
    }
    writeln!(out, "</svg>")
}

/// Text that stays text in XML, which forbids control characters and two others outright.
fn escape(text: &str) -> String {
    let allowed = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn write_block(block: &Block, out: &mut impl Write) -> io::Result<()> {
    // SVG strokes straddle the outline, and a rim lies inside it.
    let inset = block.rim_width / 2.0;
    let (x, y, corner) = (round(block.center.x), round(block.center.y), round((block.corner - inset).max(0.0)));
    if block.is_disc() {
        write!(out, r#"<circle cx="{x}" cy="{y}" r="{corner}""#)?;
    } else {
        let (u, v) = (round(block.half.x - inset), round(block.half.y - inset));
        write!(out, r#"<rect x="{}" y="{}" width="{}" height="{}" rx="{corner}""#, -u, -v, 2.0 * u, 2.0 * v)?;
        write!(out, r#" transform="translate({x} {y}) rotate({:.4})""#, block.axis.angle().to_degrees())?;
    }
    write_paints(block.fill, block.rim, block.rim_width, out)
}

fn write_path(path: &BezPath, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"<path d=""#)?;
    for element in path {
        let (command, points): (char, &[Point]) = match element {
            PathEl::MoveTo(p) => ('M', &[p]),
            PathEl::LineTo(p) => ('L', &[p]),
            PathEl::QuadTo(a, p) => ('Q', &[a, p]),
            PathEl::CurveTo(a, b, p) => ('C', &[a, b, p]),
            PathEl::ClosePath => ('Z', &[]),
        };
        write!(out, "{command}")?;
        for point in points {
            write!(out, "{} {} ", round(point.x), round(point.y))?;
        }
    }
    write!(out, "\"")
}

fn write_paints(fill: Color, line: Color, width: f64, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{}", Paint("fill", fill))?;
    if width > 0.0 {
        write!(out, r#"{} stroke-width="{}""#, Paint("stroke", line), round(width))?;
    }
    Ok(())
}

/// To a hundredth of a pixel.
fn round(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// The attributes that give `fill` or `stroke` a colour.
struct Paint(&'static str, Color);

impl fmt::Display for Paint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let &Paint(name, color @ Color([r, g, b, alpha])) = self;
        match alpha {
            0 => write!(out, r#" {name}="none""#),
            255 => write!(out, r##" {name}="#{r:02x}{g:02x}{b:02x}""##),
            _ => write!(out, r##" {name}="#{r:02x}{g:02x}{b:02x}" {name}-opacity="{:.3}""##, color.opacity()),
        }
    }
}
