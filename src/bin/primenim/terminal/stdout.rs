//! Buffered standard output. It is flushed before any wait for input or for long work, and reports a failed write.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Read, Write};
use std::time::{Duration, Instant};

const BUFFER: usize = 64 << 10;

/// How long finished answers may wait for work that goes on.
const PATIENCE: Duration = Duration::from_millis(20);

thread_local! {
    /// Only the main thread's is written to. Being no argument, it is within reach of a solver's
    /// reports of progress.
    static STDOUT: Stdout = Stdout::new();
}

/// Lets `run` use the standard output.
pub fn with<T>(run: impl FnOnce(&Stdout) -> T) -> T {
    STDOUT.with(run)
}

/// Writes out what has waited for long. Work that may be slow calls this often.
pub fn flush_if_due() {
    with(|stdout| {
        // The buffer is in use if the work was started by writing its result.
        let is_free = stdout.buffer.try_borrow_mut().is_ok();
        if is_free && stdout.flushed_at.get().elapsed() > PATIENCE {
            stdout.flush_for_later();
        }
    });
}

/// Whether such a flush has failed, so that no more work is of use. The next flush returns the failure.
pub fn has_failed() -> bool {
    with(|stdout| stdout.failure.borrow().is_some())
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write the output: {0}")]
pub struct OutputError(pub io::Error);

impl OutputError {
    /// Whether the reader has merely stopped listening, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        self.0.kind() == io::ErrorKind::BrokenPipe
    }
}

pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Whether standard output is a terminal that may be coloured. An empty `NO_COLOR` counts as unset,
/// which is the convention but not what the `console` crate does.
pub fn has_colour() -> bool {
    let variable = |name: &str| std::env::var_os(name).unwrap_or_default();
    let can_colour = if cfg!(unix) {
        let term = variable("TERM");
        !term.is_empty() && term != "dumb"
    } else {
        console::Term::stdout().features().colors_supported()
    };
    is_terminal() && can_colour && variable("NO_COLOR").is_empty() && variable("CLICOLOR") != "0"
}

/// Shared between a command and its input, which flushes it.
pub struct Stdout {
    buffer: RefCell<Vec<u8>>,
    /// A failure met while flushing for a wait, kept for the next caller that can report it.
    failure: RefCell<Option<OutputError>>,
    flushed_at: Cell<Instant>,
}

impl Stdout {
    fn new() -> Self {
        let flushed_at = Instant::now().into();
        Self { buffer: RefCell::default(), failure: RefCell::default(), flushed_at }
    }

    /// Lets `write` append to the buffer.
    #[inline(always)]
    pub fn put(&self, write: impl FnOnce(&mut Vec<u8>)) -> Result<(), OutputError> {
        let mut buffer = self.buffer.borrow_mut();
        write(&mut buffer);
        let full = buffer.len() >= BUFFER;
        drop(buffer);
        if full { self.flush() } else { Ok(()) }
    }

    /// Writes in pieces, so that a long text is not copied whole.
    pub fn text(&self, text: impl AsRef<[u8]>) -> Result<(), OutputError> {
        text.as_ref()
            .chunks(BUFFER)
            .try_for_each(|piece| self.put(|buffer| buffer.extend_from_slice(piece)))
    }

    #[inline(always)]
    pub fn line(&self, text: impl AsRef<str>) -> Result<(), OutputError> {
        self.put(|buffer| {
            buffer.extend_from_slice(text.as_ref().as_bytes());
            buffer.push(b'\n');
        })
    }

    pub fn flush(&self) -> Result<(), OutputError> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        let mut buffer = self.buffer.borrow_mut();
        let mut stdout = io::stdout().lock();
        if buffer.is_empty() {
            return Ok(());
        }
        let written = stdout.write_all(&buffer).and_then(|()| stdout.flush());
        buffer.clear();
        self.flushed_at.set(Instant::now());
        written.map_err(OutputError)
    }

    /// Flushes, and says whether that worked. The next call of `flush` returns any failure.
    fn flush_for_later(&self) -> bool {
        let failure = self.flush().err();
        let has_worked = failure.is_none();
        self.failure.replace(failure);
        has_worked
    }

    /// Wraps `input` so that the output is flushed before each read. If the flush fails, so does
    /// the read, and the next call of `flush` returns the cause.
    pub fn flushed_by<R: Read>(&self, input: R) -> impl Read {
        Flushing { stdout: self, input }
    }
}

struct Flushing<'a, R> {
    stdout: &'a Stdout,
    input: R,
}

impl<R: Read> Read for Flushing<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.stdout.flush_for_later() {
            return Err(io::Error::other("the output failed"));
        }
        self.input.read(buffer)
    }
}
