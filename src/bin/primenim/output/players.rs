//! The players' names.

use super::escape::json_string;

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
        let player = |name: &str| Player { text: name.into(), json: json_string(name) };
        Self { first: player(first), second: player(second) }
    }

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let names: Vec<&str> = text.split(',').map(|name| name.trim_matches(' ')).collect();
        match names[..] {
            [first, second] if !first.is_empty() && !second.is_empty() => {
                Ok(Self::new(first, second))
            }
            _ => Err("it must be two names with a comma between them, as in First,Second"),
        }
    }

    pub fn breaks_lines(&self) -> bool {
        [&self.first, &self.second].iter().any(|player| player.text.contains(['\n', '\r']))
    }

    #[inline]
    pub fn winner(&self, first_player_wins: bool) -> &Player {
        if first_player_wins { &self.first } else { &self.second }
    }
}

impl Default for Players {
    fn default() -> Self {
        Self::new("Alice", "Bob")
    }
}
