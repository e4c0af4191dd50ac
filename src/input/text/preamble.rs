//! What stands above the first position: comments, titles and a header.
//!
//! Each line of text there is taken for the header, until the next takes its place. That ends at the
//! first line that could be a position, or that fits under a header which names its columns.

use super::title::{is_underline, may_be_position, named_separator, opens_json, unquoted};
use crate::input::comment::{content, without_marks};
use crate::input::fields::Roles;
use crate::input::piles::{is_blank, position};
use crate::input::settings::Settings;
use crate::input::sheet::{Header, Sheet, sheet_under};
use crate::input::source::{Source, Stop};
use crate::input::vocabulary::{is_missing, says_pile};
use crate::text::number;
use crate::text::quote::{quote, quote_line};

/// Input with more titles than this has no positions, and may be endless.
const MOST_TITLES: usize = 10_000;

/// A longer line is no title.
const LONGEST_TITLE: usize = 64 << 10;

/// What the lines above the first position have shown.
pub(crate) enum Start {
    Sheet(Box<Sheet>),
    Lines(Above),
}

/// What stood right above plain lines of piles.
#[derive(Clone, Copy, Default)]
pub(crate) struct Above {
    /// The lone number that `--header` skipped.
    pub(super) count: Option<u64>,
    /// A line that may head one column.
    pub(super) has_heading: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Comment,
    /// `sep=;`
    Separator(u8),
    Underline,
    Text,
    Json,
    Position,
}

impl Kind {
    fn of(line: &str) -> Self {
        let line = without_marks(line);
        let text = content(line);
        if let Some(separator) = named_separator(line) {
            Self::Separator(separator)
        } else if line.len() > LONGEST_TITLE && !is_blank(text) || line.trim() == "\"\"" {
            Self::Position
        } else if let Some(rest) = after_hash_heading(line) {
            if may_be_position(rest) { Self::Comment } else { Self::Text }
        } else if is_blank(text) {
            if is_blank(line) { Self::Blank } else { Self::Comment }
        } else if is_underline(text) {
            Self::Underline
        } else if opens_json(text) {
            Self::Json
        } else if may_be_position(text) {
            Self::Position
        } else {
            Self::Text
        }
    }
}

/// What follows the first cell of a line like `#,a,b` or `#id,a,b`, which is more likely a header
/// than a comment.
fn after_hash_heading(line: &str) -> Option<&str> {
    let (first, rest) = line.split_once([',', ';', '\t'])?;
    (first == "#" || first.eq_ignore_ascii_case("#id")).then_some(rest)
}

/// Consumes the line that `--header` skips, where it can name no columns.
pub(crate) fn skip_header(source: &mut Source) -> Result<(), Stop> {
    while let Some(len) = source.line_end(0)? {
        let is_header = !is_blank(content(&source.text()[..len]));
        source.consume_line(len);
        if is_header {
            break;
        }
    }
    Ok(())
}

/// The word, if the line is only one for a missing value.
pub(crate) fn missing_value(line: &str) -> Option<&str> {
    Some(content(line).trim()).filter(|word| is_missing(unquoted(word)))
}

/// Consumes the lines above the first position.
pub(crate) fn read(source: &mut Source, settings: &Settings) -> Result<Start, Stop> {
    let mut preamble = Preamble { must_skip: settings.header, ..Preamble::default() };
    let mut is_at_position = false;
    while let Some(len) = source.line_end(0)? {
        is_at_position = !preamble.skip(source, len, settings)?;
        if is_at_position || preamble.titles > MOST_TITLES {
            break;
        }
    }
    preamble.conclude(source, is_at_position, settings)
}

#[derive(Default)]
struct Preamble<'a> {
    /// `--header` has yet to skip its line.
    must_skip: bool,
    separator: Option<u8>,
    /// How many words the latest comment has, if no text has followed it.
    words_in_comment: Option<usize>,
    titles: usize,
    /// The first title, as a message shows it.
    first_title: Option<String>,
    /// The latest line of text, and its sheet if it surely has one.
    header: Option<Header>,
    sheet: Option<Sheet>,
    /// The latest line before that with several cells, since a subtitle may follow a header.
    earlier_header: Option<Header>,
    above: Above,
    /// The headings of the options that are lacking in the line which lacks the fewest.
    lacking: Option<Vec<&'a str>>,
}

impl<'a> Preamble<'a> {
    /// Consumes the next line, of `len` bytes, unless it is the first position.
    fn skip(
        &mut self,
        source: &mut Source,
        len: usize,
        settings: &'a Settings,
    ) -> Result<bool, Stop> {
        let kind = Kind::of(&source.text()[..len]);
        match kind {
            Kind::Blank => {}
            Kind::Separator(separator) if self.header.is_none() => self.separator = Some(separator),
            Kind::Comment if self.is_claimed(source, len)? => return Ok(false),
            Kind::Comment => self.words_in_comment = Some(count_words(&source.text()[..len])),
            _ if settings.no_titles => return Ok(false),
            Kind::Underline if !self.must_skip => self.count_title(&source.text()[..len]),
            _ => return self.skip_text(source, len, kind, settings),
        }
        source.consume_line(len);
        Ok(true)
    }

    /// Consumes the next line as the header so far, unless it is the first position.
    fn skip_text(
        &mut self,
        source: &mut Source,
        len: usize,
        kind: Kind,
        settings: &'a Settings,
    ) -> Result<bool, Stop> {
        let is_told = std::mem::take(&mut self.must_skip);
        let seeks_headings = settings.headings().next().is_some();
        if self.lacking.as_ref().is_some_and(Vec::is_empty) || self.is_claimed(source, len)? {
            return Ok(false);
        }
        if kind == Kind::Json
            && let Some(title) = &self.first_title
        {
            let line = source.line;
            let cause = "above it is neither JSON nor a # comment";
            return Err(Stop::Refused(format!(
                "JSON starts on line {line}, but the line {title} {cause}"
            )));
        }
        let is_text = kind != Kind::Position && kind != Kind::Json;
        if !is_text && !is_told && !seeks_headings {
            return Ok(false);
        }

        let header = Header::read(source, self.separator, settings)?;
        let lacking = header.lacks(settings);
        let is_sought = seeks_headings && lacking.is_empty();
        if seeks_headings && self.lacking.as_ref().is_none_or(|best| lacking.len() < best.len()) {
            self.lacking = Some(lacking);
        }
        if !is_told && !is_sought && (!is_text || has_chosen_piles(&header, settings)) {
            return Ok(false);
        }
        let line = &source.text()[..len];
        self.look_at(content(line), is_told)?;
        if !is_told {
            self.count_title(line);
        }
        source.consume(header.length + 1);
        self.sheet = header.sure_sheet(settings);
        if let Some(earlier) = self.header.replace(header).filter(Header::has_cells) {
            self.earlier_header = Some(earlier);
        }
        Ok(true)
    }

    fn is_claimed(&mut self, source: &mut Source, len: usize) -> Result<bool, Stop> {
        self.sheet.as_mut().map_or(Ok(false), |sheet| sheet.claims(source, len))
    }

    fn count_title(&mut self, line: &str) {
        self.titles += 1;
        self.first_title.get_or_insert_with(|| quote_line(line));
    }

    /// Notes what a skipped line says of plain lines below it. `is_told` if `--header` skipped it.
    fn look_at(&mut self, line: &str, is_told: bool) -> Result<(), Stop> {
        let words_in_comment = self.words_in_comment.take();
        self.above = Above::default();
        match position(line).piles() {
            Ok(&[count]) => self.above.count = Some(count),
            Ok(piles) if is_told && words_in_comment == Some(piles.len()) => {
                let doubt = "would be skipped as the header, since the comment above it is none";
                let cure = "leave out --header, or remove the comment";
                return Err(Stop::Refused(format!("{} {doubt}; {cure}", quote(line))));
            }
            _ => self.above.has_heading = is_told || count_words(line) == 1 || says_pile(line),
        }
        Ok(())
    }

    fn conclude(
        self,
        source: &mut Source,
        is_at_position: bool,
        settings: &Settings,
    ) -> Result<Start, Stop> {
        if let Some([heading, ..]) = self.lacking.as_deref() {
            let cause =
                "no line above the first position has all the headings of --columns and --id";
            return Err(Stop::Refused(format!("{cause}; the nearest lacks {}", quote(heading))));
        }
        let headers = self.header.into_iter().chain(self.earlier_header);
        let sheet = sheet_under(headers, source, self.separator, settings);
        // A header with no rows is an empty batch.
        let is_empty_sheet = matches!(&sheet, Ok(Some(sheet)) if sheet.has_header());
        if let Some(title) = self.first_title
            && !is_at_position
            && (!is_empty_sheet || self.titles > MOST_TITLES)
        {
            return Err(Stop::Refused(format!("no position found, only lines like {title}")));
        }
        Ok(sheet?.map_or(Start::Lines(self.above), |sheet| Start::Sheet(sheet.into())))
    }
}

/// Whether a line of text has piles where the options' column numbers put them.
fn has_chosen_piles(line: &Header, settings: &Settings) -> bool {
    let roles = Roles::of_numbers(settings);
    let has_pile =
        |&column: &usize| line.headings.get(column).is_some_and(|cell| number::parse(cell).is_ok());
    // The header that pandas writes has only numbers, after an empty cell.
    let has_label = line.headings.first().is_some_and(|first| !first.is_empty());
    let has_only_numbers = settings.chooses_columns() && settings.headings().next().is_none();
    has_only_numbers && has_label && roles.piles.iter().all(has_pile)
}

fn count_words(line: &str) -> usize {
    line.split([' ', '\t', ',', ';', '#']).filter(|word| !word.is_empty()).count()
}
