//! Writing to files and to standard output. A file is replaced whole or not at all.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use carom_render::file::Sink;

use crate::error::{Failure, Result};

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Writes to standard output.
pub fn print(bytes: impl AsRef<[u8]>) -> Result {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref()).and_then(|()| out.flush()).map_err(|error| failure(Path::new("-"), error))
}

/// Says that `path` could not be written.
pub fn failure(path: &Path, error: io::Error) -> Failure {
    match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ if is_standard(path) => Failure::other(format!("can't write to standard output: {error}")),
        _ => Failure::other(format!("can't write {}: {error}", path.display())),
    }
}

/// A buffered file that takes the place of the old one at [`AtomicFile::commit`]. Dropped before that, it leaves
/// nothing behind. The path `-` is standard output.
pub struct AtomicFile {
    path: PathBuf,
    writer: BufWriter<Sink>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<AtomicFile> {
        let sink = if is_standard(path) { Ok(Sink::Stream(Box::new(io::stdout()))) } else { Sink::open(path) };
        let sink = sink.map_err(|error| failure(path, error))?;
        Ok(AtomicFile { path: path.into(), writer: BufWriter::with_capacity(1 << 16, sink) })
    }

    /// Says that this file could not be written.
    pub fn failure(&self, error: io::Error) -> Failure {
        failure(&self.path, error)
    }

    pub fn commit(self) -> Result {
        let done = self.writer.into_inner().map_err(|error| error.into_error()).and_then(Sink::commit);
        done.map_err(|error| failure(&self.path, error))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
