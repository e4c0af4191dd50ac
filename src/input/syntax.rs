//! JSON's syntax, checked without allocating.

use serde::de::IgnoredAny;

/// A place in some JSON. Each method moves past one thing, or gives `None` if that is broken.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) at: usize,
    /// How many it has passed as space.
    pub(super) line_ends: u64,
}

/// What comes next within an array or an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Item,
    Closed,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, line_ends: 0 }
    }

    /// The next byte; 0 at the end.
    #[inline(always)]
    pub(super) fn peek(&self) -> u8 {
        self.bytes.get(self.at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn accept(&mut self, byte: u8) -> bool {
        let is_there = self.peek() == byte;
        if is_there {
            self.at += 1;
        }
        is_there
    }

    #[inline(always)]
    pub(super) fn space(&mut self) {
        while let byte @ (b' ' | b'\n' | b'\t') = self.peek() {
            self.line_ends += u64::from(byte == b'\n');
            self.at += 1;
        }
    }

    /// Whether an object with members comes next.
    #[inline(always)]
    pub(super) fn opens_object(mut self) -> bool {
        self.peek() == b'{' && self.open(b'}') == Step::Item
    }

    /// An opening bracket, and its `closer` too if that follows at once.
    #[inline(always)]
    pub(super) fn open(&mut self, closer: u8) -> Step {
        self.at += 1;
        self.space();
        if self.accept(closer) { Step::Closed } else { Step::Item }
    }

    /// A comma, or the `closer`.
    #[inline(always)]
    pub(super) fn after_item(&mut self, closer: u8) -> Option<Step> {
        if self.peek() != b',' {
            self.space();
        }
        if self.accept(b',') {
            self.space();
            return Some(Step::Item);
        }
        self.accept(closer).then_some(Step::Closed)
    }

    /// A key and its colon. It gives the key with its quotes.
    #[inline(always)]
    pub(super) fn key(&mut self) -> Option<&'a [u8]> {
        let start = self.at;
        self.string()?;
        let key = &self.bytes[start..self.at];
        self.space();
        self.accept(b':').then_some(())?;
        self.space();
        Some(key)
    }

    /// Any value that nests `depth` deep at most.
    #[inline(always)]
    pub(super) fn value(&mut self, depth: usize) -> Option<()> {
        match self.peek() {
            b'[' => self.items(b']', depth),
            b'{' => self.items(b'}', depth),
            b't' => self.word(b"true"),
            b'f' => self.word(b"false"),
            b'"' => self.string(),
            b'0'..=b'9' | b'-' | b'n' => self.scalar(),
            _ => None,
        }
    }

    /// An array or an object.
    fn items(&mut self, closer: u8, depth: usize) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        let mut step = self.open(closer);
        while step == Step::Item {
            if closer == b'}' {
                self.key()?;
            }
            self.value(depth)?;
            step = self.after_item(closer)?;
        }
        Some(())
    }

    /// Just this text.
    #[inline(always)]
    pub(super) fn word(&mut self, word: &[u8]) -> Option<()> {
        (word.is_empty() || self.bytes[self.at..].starts_with(word)).then(|| self.at += word.len())
    }

    #[inline(always)]
    fn string(&mut self) -> Option<()> {
        /// serde_json takes longer to start, but is quicker on long text.
        const SHORT: usize = 24;

        let start = self.at;
        self.accept(b'"').then_some(())?;
        while self.at < start + SHORT && !matches!(self.peek(), b'"' | b'\\' | ..b' ') {
            self.at += 1;
        }
        if self.accept(b'"') {
            return Some(());
        }
        self.at = start;
        self.scalar()
    }

    /// A string, a number or `null`.
    fn scalar(&mut self) -> Option<()> {
        let mut values = serde_json::Deserializer::from_slice(&self.bytes[self.at..]).into_iter();
        let IgnoredAny = values.next()?.ok()?;
        self.at += values.byte_offset();
        Some(())
    }
}

/// The sound value at the start of `json`.
pub(super) fn first_value(json: &str) -> &str {
    let mut cursor = Cursor::new(json.as_bytes());
    cursor.value(usize::MAX).map_or("null", |()| &json[..cursor.at])
}

/// The text of a sound array's elements, or of a sound object's keys and values in turns.
pub(super) fn parts(json: &str) -> impl Iterator<Item = &str> {
    let mut cursor = Cursor::new(json.as_bytes());
    std::iter::from_fn(move || {
        // One byte stands before each: a bracket, a comma or a colon.
        cursor.space();
        cursor.at += 1;
        cursor.space();
        let start = cursor.at;
        cursor.value(usize::MAX)?;
        Some(&json[start..cursor.at])
    })
}
