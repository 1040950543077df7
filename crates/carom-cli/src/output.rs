//! Writing to files and to standard output. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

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

enum Sink {
    Replacement(AtomicWriteFile),
    /// Standard output, a device or a pipe, which can only be written in place.
    Stream(Box<dyn Write + Send>),
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<AtomicFile> {
        let sink = Sink::open(path).map_err(|error| failure(path, error))?;
        Ok(AtomicFile { path: path.into(), writer: BufWriter::with_capacity(1 << 16, sink) })
    }

    /// Says that this file could not be written.
    pub fn failure(&self, error: io::Error) -> Failure {
        failure(&self.path, error)
    }

    pub fn commit(self) -> Result {
        let done = self.writer.into_inner().map_err(|error| error.into_error()).and_then(|sink| match sink {
            Sink::Replacement(file) => file.commit(),
            Sink::Stream(mut stream) => stream.flush(),
        });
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

impl Sink {
    fn open(path: &Path) -> io::Result<Sink> {
        if is_standard(path) {
            return Ok(Sink::Stream(Box::new(io::stdout())));
        }
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => Ok(Sink::Stream(Box::new(File::options().write(true).open(path)?))),
            Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
            // A symbolic link stays, and the file that it leads to is replaced.
            Ok(_) => AtomicWriteFile::open(fs::canonicalize(path)?).map(Sink::Replacement),
            Err(_) => AtomicWriteFile::open(path).map(Sink::Replacement),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Sink::Replacement(file) => file,
            Sink::Stream(stream) => stream,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
