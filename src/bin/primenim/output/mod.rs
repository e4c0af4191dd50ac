//! What the answers look like. Nothing here writes to a stream.

pub mod board;
pub mod explain;
pub mod grid;
pub mod json;
pub mod words;

/// A player's name, for people and as a JSON string.
#[derive(Clone)]
pub struct Player {
    pub text: String,
    pub json: String,
}

#[derive(Clone)]
pub struct Players {
    pub first: Player,
    pub second: Player,
}

impl Players {
    fn new(first: &str, second: &str) -> Self {
        let player = |name: &str| Player { text: name.into(), json: json::string(name) };
        Self { first: player(first), second: player(second) }
    }

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        match text.split(',').map(|name| name.trim_matches(' ')).collect::<Vec<_>>()[..] {
            [first, second] if !first.is_empty() && !second.is_empty() => {
                Ok(Self::new(first, second))
            }
            _ => Err("give two names with a comma between them, as in First,Second"),
        }
    }

    pub fn breaks_lines(&self) -> bool {
        [&self.first, &self.second].iter().any(|player| player.text.contains(['\n', '\r']))
    }

    #[inline(always)]
    pub fn winner(&self, first_player_wins: bool) -> &Player {
        if first_player_wins { &self.first } else { &self.second }
    }
}

impl Default for Players {
    fn default() -> Self {
        Self::new("Alice", "Bob")
    }
}

#[inline(always)]
pub fn push_number(out: &mut Vec<u8>, number: u64) {
    let Ok(small @ ..10_000) = u32::try_from(number) else {
        return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    };
    // Four digits in a word, so that a small number's length costs neither a branch nor a call.
    let digits =
        (small / 1000) | (small / 100 % 10) << 8 | (small / 10 % 10) << 16 | (small % 10) << 24;
    let zeros = (digits | 1 << 24).trailing_zeros() / 8;
    out.extend_from_slice(&((digits | 0x3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros as usize);
}

/// The columns that `number` takes.
fn digits(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// Whether standard output is a terminal that may be coloured.
fn colour() -> bool {
    use std::io::IsTerminal;
    std::io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && console::colors_enabled()
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_spelled_as_the_standard_library_spells_them() {
        for number in (0..10_100).chain([1 << 32, u64::MAX]) {
            let mut out = b"x".to_vec();
            super::push_number(&mut out, number);
            assert_eq!(out, format!("x{number}").as_bytes());
        }
    }
}
