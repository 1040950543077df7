//! Writes pictures as an animated GIF.
//!
//! A frame holds only the pixels that changed, with a palette of its own. A general quantiser would shift the large
//! flat areas a little in each frame, which flickers and leaves smears, so the palette is made of colours that are
//! really there: the background, and then always the colour that is worst off so far.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use kurbo::Size;
use tiny_skia::Pixmap;

use crate::color::Color;
use crate::drawing::Drawing;
use crate::raster;

/// The palette's first place means "as in the frame before".
const UNCHANGED: u8 = 0;

/// A colour this close to one in the palette, in squared steps of 8-bit RGB, needs no place of its own unless it
/// covers more than `FEW_PIXELS`. Fewer colours make a smaller file.
const CLOSE_ENOUGH: u32 = 75;
const FEW_PIXELS: u32 = 100;

pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    background: Color,
    frames_a_second: u64,
    frames: u64,
    picture: Pixmap,
    previous: Vec<[u8; 4]>,
    /// For every 24-bit colour: zero between frames, then its number of pixels, then its place in the palette.
    table: Vec<u32>,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, size: Size, background: Color, frames_a_second: u64) -> io::Result<Self> {
        let (width, height, picture) = (size.width as u16, size.height as u16, raster::blank(size));
        let mut encoder = Encoder::new(out, width, height, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        // No pixel of an opaque picture is zero, so all of the first frame counts as changed.
        let previous = vec![[0; 4]; usize::from(width) * usize::from(height)];
        Ok(GifWriter { encoder, background, frames_a_second, frames: 0, picture, previous, table: vec![0; 1 << 24] })
    }

    /// Adds an opaque drawing of the GIF's size.
    pub fn add(&mut self, drawing: &Drawing) -> io::Result<()> {
        raster::draw(drawing, &mut self.picture);
        let (pixels, _) = self.picture.data().as_chunks::<4>();
        let stride = self.picture.width() as usize;
        let mut colors = vec![self.background.0];
        self.table[key(self.background.0)] = 1;
        let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
        let rows = pixels.chunks(stride).zip(self.previous.chunks(stride)).enumerate();
        for (y, (row, before)) in rows.filter(|(_, (row, before))| row != before) {
            (top, bottom) = (top.min(y), y);
            for (x, (&pixel, _)) in row.iter().zip(before).enumerate().filter(|(_, (pixel, old))| pixel != old) {
                (left, right) = (left.min(x), right.max(x));
                let count = &mut self.table[key(pixel)];
                if *count == 0 {
                    colors.push(pixel);
                }
                *count += 1;
            }
        }
        // With no change at all, this leaves a frame of one pixel to carry the delay.
        (left, top) = (left.min(right), top.min(bottom));

        let palette = choose_palette(&colors, &mut self.table);
        let mut buffer = Vec::with_capacity((right - left + 1) * (bottom - top + 1));
        for y in top..=bottom {
            let span = y * stride + left..=y * stride + right;
            let pairs = pixels[span.clone()].iter().zip(&self.previous[span.clone()]);
            buffer.extend(
                pairs.map(|(&pixel, &old)| if pixel == old { UNCHANGED } else { self.table[key(pixel)] as u8 }),
            );
            self.previous[span.clone()].copy_from_slice(&pixels[span]);
        }
        colors.iter().for_each(|&color| self.table[key(color)] = 0);

        // Delays are whole hundredths of a second, so rounding the running time keeps the total right.
        let hundredths = |frames: u64| (100 * frames + self.frames_a_second / 2) / self.frames_a_second;
        let frame = Frame {
            delay: (hundredths(self.frames + 1) - hundredths(self.frames)) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            palette: Some(palette),
            buffer: buffer.into(),
            ..Frame::default()
        };
        self.frames += 1;
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    /// What has been written, which lacks only the byte that ends a GIF.
    pub fn written(&self) -> &W {
        self.encoder.get_ref()
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

/// Picks from `colors`, beginning with the first, and turns their counts in the table into places.
fn choose_palette(colors: &[[u8; 4]], table: &mut [u32]) -> Vec<u8> {
    let counts: Vec<u32> = colors.iter().map(|&color| table[key(color)]).collect();
    let mut nearest = vec![(u32::MAX, UNCHANGED); colors.len()];
    let mut palette = colors[0][..3].to_vec();
    let mut chosen = colors[0];
    for place in 1..=u8::MAX {
        palette.extend(&chosen[..3]);
        let mut worst = (0, chosen);
        for ((&color, &count), (error, best)) in colors.iter().zip(&counts).zip(&mut nearest) {
            let distance = (0..3).map(|i| u32::from(color[i].abs_diff(chosen[i])).pow(2)).sum();
            if distance < *error {
                (*error, *best) = (distance, place);
            }
            let harm = u64::from(*error) * u64::from(count);
            if harm > worst.0 && (*error > CLOSE_ENOUGH || count > FEW_PIXELS) {
                worst = (harm, color);
            }
        }
        match worst {
            (0, _) => break,
            (_, color) => chosen = color,
        }
    }
    for (&color, (_, place)) in colors.iter().zip(nearest) {
        table[key(color)] = place.into();
    }
    palette
}

fn key(pixel: [u8; 4]) -> usize {
    (u32::from_le_bytes(pixel) & 0xff_ffff) as usize
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
