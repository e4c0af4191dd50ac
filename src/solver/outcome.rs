//! Who wins a position, and how that is known.

/// The verdict on a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the player to move wins with perfect play.
    pub first_player_wins: bool,
    /// Whether the values and moves are proved. It is false for Prime Nim with a pile above
    /// [`VERIFIED_BOUND`](crate::VERIFIED_BOUND), and for a [guess](crate::Guessed).
    pub proved: bool,
    /// Whether [`Self::first_player_wins`] is proved, even if the values are not. In Prime Nim it is
    /// for every position of one pile.
    pub winner_proved: bool,
}

impl Outcome {
    pub(super) fn proved(first_player_wins: bool) -> Self {
        Self { first_player_wins, proved: true, winner_proved: true }
    }

    pub(super) fn guessed(first_player_wins: bool) -> Self {
        Self { first_player_wins, proved: false, winner_proved: false }
    }
}

/// Where a winner comes from. All but the first are for misère play that the values do not decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The nim-sum of the values.
    Values,
    /// A table of who wins each lone pile of a rule.
    LonePiles,
    /// The game's misère quotient.
    Quotient,
    /// A search of the game tree.
    Search,
}
