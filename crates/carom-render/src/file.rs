//! Writing a file, which is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Takes the place of the old file at [`Sink::commit`]. Dropped before that, it leaves nothing behind.
pub enum Sink {
    Replacement(AtomicWriteFile),
    /// Standard output, a device or a pipe, which can only be written in place.
    Stream(Box<dyn Write + Send>),
}

impl Sink {
    pub fn open(path: &Path) -> io::Result<Sink> {
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => Ok(Sink::Stream(Box::new(File::options().write(true).open(path)?))),
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
            }
            // A symbolic link stays, and the file that it leads to is replaced.
            Ok(_) => AtomicWriteFile::open(fs::canonicalize(path)?).map(Sink::Replacement),
            Err(_) => AtomicWriteFile::open(path).map(Sink::Replacement),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Sink::Replacement(file) => file.commit(),
            Sink::Stream(mut stream) => stream.flush(),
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
