//! A file that one run at a time appends to, and that a kill or a power cut leaves fit for use.
//!
//! Each append is synced before the next, so only the last can be *torn*: cut short, or with zeros
//! in place of its end, as some file systems leave it.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(crate) struct Journal {
    pub(crate) path: PathBuf,
    /// For reading what is there. Nothing is changed before [`Self::keep`].
    pub(crate) file: File,
    /// The bytes that are whole.
    len: u64,
}

impl Journal {
    /// Opens or creates the file, and locks it.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        // Not in append mode, which on Windows forbids truncation; the lock keeps other runs out.
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some network file systems have no locks; there the run goes on without.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another run is writing this file"));
        }
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(Self { path: path.to_owned(), file, len: metadata.len() })
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    /// Drops all but the first `len` bytes.
    pub(crate) fn keep(&mut self, len: u64) -> io::Result<()> {
        let old_len = self.len;
        self.len = len;
        if len < old_len {
            self.file.set_len(len)?;
        }
        if len == 0 { sync_folder_of(&self.path) } else { Ok(()) }
    }

    /// Appends `bytes` for good. If that fails, as on a full disk, it may be tried again.
    pub(crate) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.len))?;
        match self.file.write_all(bytes).and_then(|()| self.file.sync_data()) {
            Ok(()) => self.len += bytes.len() as u64,
            Err(error) => {
                // Drop the part that was written.
                self.file.set_len(self.len)?;
                return Err(error);
            }
        }
        Ok(())
    }
}

/// How many bytes are left of `input`, if all are zeros.
pub(crate) fn zeros_left(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut zeros = 0;
    loop {
        let bytes = input.fill_buf()?;
        let len = bytes.len();
        if len == 0 {
            return Ok(Some(zeros));
        }
        if bytes.iter().any(|&byte| byte != 0) {
            return Ok(None);
        }
        input.consume(len);
        zeros += len as u64;
    }
}

/// Makes a new file's name survive a crash. Syncing the file alone may leave it in no folder.
fn sync_folder_of(file: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};

    let file = file.canonicalize()?;
    match File::open(file.parent().unwrap_or(&file)).and_then(|folder| folder.sync_all()) {
        // Windows and some network file systems cannot sync a folder.
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        result => result,
    }
}
