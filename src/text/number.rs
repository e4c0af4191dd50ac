//! The spellings of a whole number, read exactly.

use crate::text::problem::Problem;
use crate::text::quote::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("is not a number")]
    Malformed,
    #[error("is negative")]
    Negative,
    #[error("is not a whole number")]
    Fraction,
    #[error("is too large: the limit is 2^64-1")]
    TooLarge,
    #[error("may be a number with a thousands separator or a decimal comma")]
    Grouped,
    /// Spelled as programs print a rounded number, like `1e+18`. It holds the number as written.
    #[error("may have been rounded by the program that wrote it")]
    Rounded(u64),
}

impl Flaw {
    pub(crate) fn about(self, text: &str) -> Problem {
        let problem = Problem::new(format!("{} {self}", quote(text)));
        match self {
            Self::Grouped => problem
                .hint("if it is one number, write it in plain digits, as in 1000")
                .hint("if it is several, use one kind of separator and no leading zeros, as in 1 20 300"),
            Self::Rounded(number) => problem
                .hint(format!("if it is exact, write {number}"))
                .hint("if it is rounded, have the program write out every digit"),
            _ => problem,
        }
    }
}

/// Spaces that typesetters and spreadsheets put inside numbers.
pub(crate) const NO_BREAK_SPACES: [char; 4] = ['\u{a0}', '\u{202f}', '\u{2009}', '\u{2007}'];

/// Reads a number that a person or a spreadsheet wrote.
pub(crate) fn parse(text: &str) -> Result<u64, Flaw> {
    if is_grouped(text.strip_prefix('+').unwrap_or(text)) {
        return Err(Flaw::Grouped);
    }
    parse_ungrouped(text)
}

/// Reads a number from a format, such as JSON, in which a point is always a decimal point.
pub(crate) fn parse_ungrouped(text: &str) -> Result<u64, Flaw> {
    if let Some(size) = text.strip_prefix(['-', '−']) {
        return match unsigned(size) {
            Ok(0) if !size.contains(['-', '+']) => Ok(0),
            Err(Flaw::Malformed) => Err(Flaw::Malformed),
            _ => Err(Flaw::Negative),
        };
    }
    unsigned(text.strip_prefix('+').unwrap_or(text))
}

/// Whether `text` spells a number, be it one that can be read or not.
pub(crate) fn is_spelled(text: &str) -> bool {
    // Dates and times are common, and quick to tell.
    let is_date = || {
        let mut rest = text.bytes().skip(1).skip_while(u8::is_ascii_digit);
        text.starts_with(|c: char| c.is_ascii_digit())
            && matches!(rest.next(), Some(b'-' | b'/' | b':'))
    };
    is_digits(text) || !is_date() && parse(text) != Err(Flaw::Malformed)
}

/// Whether `text` is one number where commas or spaces stand within numbers, as `12,50` and `1 250` are.
pub(crate) fn may_be_one_number(text: &str) -> bool {
    let size = without_exponent(text.trim().trim_start_matches(['+', '-']));
    let decimals = size.rsplit_once([',', '.']).filter(|(_, fraction)| is_digits(fraction));
    let units = decimals.map_or(size, |(units, _)| units);
    let mut marks = [',', '.', ' '].into_iter().chain(NO_BREAK_SPACES);
    is_digits(units) || marks.any(|mark| has_thousands(units, mark))
}

/// The `2,5` of `2,5e+07`; any other text as it is.
pub(crate) fn without_exponent(text: &str) -> &str {
    let is_exponent = |rest: &str| is_digits(rest.strip_prefix(['+', '-']).unwrap_or(rest));
    text.split_once(['e', 'E'])
        .filter(|(_, rest)| is_exponent(rest))
        .map_or(text, |(mantissa, _)| mantissa)
}

/// Whether `text` could open a number with thousands separators.
pub(crate) fn is_leading_group(text: &str) -> bool {
    text.len() <= 3 && is_digits(text) && !text.starts_with('0')
}

/// Whether `text` could follow a thousands separator.
pub(crate) fn is_later_group(text: &str) -> bool {
    text.len() == 3 && is_digits(text)
}

/// Whether `text` is like `12,345`, with this `separator`.
pub(crate) fn has_thousands(text: &str, separator: char) -> bool {
    let is_grouped = |(head, tail): (&str, &str)| {
        is_leading_group(head) && tail.split(separator).all(is_later_group)
    };
    text.split_once(separator).is_some_and(is_grouped)
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_grouped(text: &str) -> bool {
    let is_mark = |c: char| matches!(c, ',' | ' ' | '\'' | '’') || NO_BREAK_SPACES.contains(&c);
    if text.contains(is_mark) {
        return without_exponent(text).split(|c| is_mark(c) || c == '.').all(is_digits);
    }
    has_thousands(text, '.')
}

/// A power or a decimal, before any offset like `+7` is applied.
struct Term {
    size: u128,
    may_be_rounded: bool,
}

fn unsigned(text: &str) -> Result<u64, Flaw> {
    let (term, offset) = split_offset(text);
    let Term { size, may_be_rounded } = match term.split_once('^') {
        Some((base, exponent)) => Term { size: power(base, exponent)?, may_be_rounded: false },
        None => decimal(term)?,
    };
    let size = match offset.split_at_checked(1) {
        None => size,
        Some(("+", amount)) => size.checked_add(integer(amount)?).ok_or(Flaw::TooLarge)?,
        Some((_, amount)) => size.checked_sub(integer(amount)?).ok_or(Flaw::Negative)?,
    };
    let number = size.try_into().map_err(|_| Flaw::TooLarge)?;
    if may_be_rounded { Err(Flaw::Rounded(number)) } else { Ok(number) }
}

/// Splits `10^12+39` or `1e9+7` before the last sign. After plain digits a sign is no offset:
/// `2-3` may be a range or a date.
pub(crate) fn split_offset(text: &str) -> (&str, &str) {
    let Some(sign) = text.rfind(['+', '-']) else { return (text, "") };
    let (term, offset) = text.split_at(sign);
    let has_exponent =
        term.contains(['^', 'e', 'E']) && term.ends_with(|c: char| c.is_ascii_digit());
    if has_exponent { (term, offset) } else { (text, "") }
}

fn power(base: &str, exponent: &str) -> Result<u128, Flaw> {
    if let Some((middle, top)) = exponent.split_once('^') {
        // A tower is always refused, but one like `9^9^9` is called too large, not malformed.
        let height = power(middle, if top.contains('^') { "" } else { top })?;
        raise(integer(base)?, height)?;
        return Err(Flaw::Malformed);
    }
    raise(integer(base)?, integer(exponent)?)
}

fn raise(base: u128, exponent: u128) -> Result<u128, Flaw> {
    if base == 0 && exponent == 0 {
        return Err(Flaw::Malformed);
    }
    base.checked_pow(exponent.min(128) as u32).ok_or(Flaw::TooLarge)
}

/// The digits of `text`, which may have single underscores between them.
fn digits(text: &str) -> Result<impl Iterator<Item = u8> + Clone, Flaw> {
    if !text.split('_').all(is_digits) {
        return Err(Flaw::Malformed);
    }
    Ok(text.bytes().filter(|&byte| byte != b'_').map(|byte| byte - b'0'))
}

fn fold(mut digits: impl Iterator<Item = u8>) -> Result<u128, Flaw> {
    digits
        .try_fold(0_u128, |sum, digit| sum.checked_mul(10)?.checked_add(digit.into()))
        .ok_or(Flaw::TooLarge)
}

fn integer(text: &str) -> Result<u128, Flaw> {
    fold(digits(text)?)
}

/// Reads `12`, `12.0` or `1.2e1`.
fn decimal(text: &str) -> Result<Term, Flaw> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let mut whole = mantissa;
    let mut fraction = "0";
    let mut places = 0;
    if let Some((before, after)) = mantissa.split_once('.') {
        whole = if before.is_empty() { "0" } else { before };
        fraction = after;
        places = digits(after)?.count();
    }
    let all = digits(whole)?.chain(digits(fraction)?.take(places));

    // Any exponent beyond the longest record has the same effect.
    let size = fold(digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))?);
    let size = size.unwrap_or(u128::MAX).min(1 << 48) as i64;
    let signed_size = if exponent.starts_with('-') { -size } else { size };
    let scale = signed_size - places as i64;

    let count = all.clone().count();
    let trailing_zeros = all.clone().fold(0, |zeros, digit| if digit == 0 { zeros + 1 } else { 0 });
    if trailing_zeros == count {
        return Ok(Term { size: 0, may_be_rounded: false });
    }
    let shift = u128::try_from(scale + trailing_zeros as i64).map_err(|_| Flaw::Fraction)?;
    let significant = fold(all.take(count - trailing_zeros))?;
    let size = significant.checked_mul(raise(10, shift)?).ok_or(Flaw::TooLarge)?;
    let written = Written { text, mantissa, digits: count, hides_digits: scale > 0, size };
    let may_be_rounded = written.is_shortened() || written.is_huge_float();
    Ok(Term { size, may_be_rounded })
}

/// How a decimal was written.
struct Written<'a> {
    text: &'a str,
    mantissa: &'a str,
    /// How many digits the mantissa has.
    digits: usize,
    /// The exponent stands for zeros that are not written out.
    hides_digits: bool,
    size: u128,
}

impl Written<'_> {
    /// Whether it is like Excel's `1E+11` or C's `1.23457e+06`. Only programs write the `+`.
    fn is_shortened(&self) -> bool {
        /// From here on, Excel rounds whatever it saves as CSV.
        const ALWAYS_ROUNDED: u128 = 10_u128.pow(11);

        if !self.hides_digits || !self.text.contains('+') {
            return false;
        }
        // R writes an exact number with an `e` if that is shorter.
        let plain_digits = self.size.ilog10() as usize + 1;
        let is_from_r = self.text.contains('e') && self.text.len() < plain_digits;
        let is_round = self.digits <= 2;
        self.size >= ALWAYS_ROUNDED || !(is_round || is_from_r)
    }

    /// Whether it is a float from 2^53 on, where floats skip numbers: pandas writes 2^53 + 1 as
    /// `9007199254740992.0`.
    fn is_huge_float(&self) -> bool {
        /// A float is printed with 15 to 17 digits, and people type fewer, as in `1.5e18`.
        const FLOAT_DIGITS: usize = 15;

        if self.size < 1 << 53 || !self.mantissa.contains('.') {
            return false;
        }
        let is_typed =
            self.text.contains('e') && self.digits < FLOAT_DIGITS && !self.mantissa.ends_with('0');
        let fits_a_float = self.size as f64 as u128 == self.size;
        !is_typed && (self.hides_digits || fits_a_float)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_are_exact() {
        for (text, value) in [
            ("1000", 1000),
            ("+1000", 1000),
            ("1_000", 1000),
            ("1000.0", 1000),
            ("1000.000", 1000),
            ("1e3", 1000),
            ("1.000e3", 1000),
            ("10000e-1", 1000),
            ("1.500E+3", 1500),
            ("10^3", 1000),
            ("2^64-1", u64::MAX),
            ("10^12+39", 1_000_000_000_039),
            ("1e9+7", 1_000_000_007),
            ("18446744073709551615", u64::MAX),
            ("1.8446744073709551615e19", u64::MAX),
            ("9007199254740993.0", 9_007_199_254_740_993),
            ("9007199254740991.0", (1 << 53) - 1),
            ("9007199254740992", 1 << 53),
            ("1e18", 10_u64.pow(18)),
            ("1.5e18", 15 * 10_u64.pow(17)),
            ("1e+05", 100_000),
            ("1E+3", 1000),
            ("2.5e+07", 25_000_000),
            ("1.25e+08", 125_000_000),
            ("2.000000000000000000e+00", 2),
            ("007", 7),
            ("0.000", 0),
            ("-0", 0),
            ("0e999999999", 0),
            ("1^999999999999", 1),
            ("0^5", 0),
        ] {
            assert_eq!(parse(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn what_programs_print_for_a_rounded_number_is_refused() {
        for (text, value) in [
            ("1e+18", 10_u64.pow(18)),
            ("1.23457E+15", 1_234_570_000_000_000),
            ("9007199254740992.0", 1 << 53),
            ("1E+11", 10_u64.pow(11)),
            ("1.23457e+06", 1_234_570),
            ("1.23E+08", 123_000_000),
            ("1.0E18", 10_u64.pow(18)),
            ("1.0000000000000001E18", 10_u64.pow(18) + 100),
            ("1.000000000000000000e+18", 10_u64.pow(18)),
        ] {
            assert_eq!(parse(text), Err(Flaw::Rounded(value)));
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        let million_digits = "9".repeat(1_000_000);
        let cases: [(Flaw, &[&str]); 5] = [
            (Flaw::Negative, &["-3", "−3", "-2.5", "-1e99", "10^3-1001", "-2^2-4"]),
            (Flaw::Fraction, &["2.5", ".5", "1e-1", "1e-999999999", "1.0000000000000000000001"]),
            (
                Flaw::TooLarge,
                &["2^64", "18446744073709551616", "9^9^9", "1e999999999", &million_digits],
            ),
            (
                Flaw::Grouped,
                &["1,000", "1 000", "1.000", "1.250", "1.000.000", "2,5", "1\u{a0}000", "1'000"],
            ),
            (
                Flaw::Malformed,
                &[
                    "", "x", "+", "--3", "1e", "e5", "1__0", "_1", "2-3", "0x10", "2^3^2", "0^0",
                    "1.", "NaN", "٣", "2^3+1+1",
                ],
            ),
        ];
        for (flaw, texts) in cases {
            for text in texts {
                assert_eq!(parse(text), Err(flaw), "{}", quote(text));
            }
        }
        assert_eq!(parse_ungrouped("1.000"), Ok(1));
    }
}
