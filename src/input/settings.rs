//! What the user has told of the input.

use std::time::Duration;

use super::layout::Layout;
use super::pattern::Pattern;
use crate::game::Game;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(super) layout: Layout,
    /// The first line is no position.
    pub(super) header: bool,
    pub(super) no_titles: bool,
    /// The headings or numbers of the columns that the user has chosen for the piles and the ids.
    pub(super) columns: Vec<String>,
    pub(super) id: Option<String>,
    /// The keys or columns that are copied to each record.
    pub(super) kept: Vec<String>,
    /// The pattern, and the game to which the takes that it reads are added.
    pub(super) pattern: Option<(Pattern, Option<Game>)>,
    /// The user has chosen the game, or the convention, for the records that name none.
    pub(super) has_game: bool,
    pub(super) has_convention: bool,
    pub(super) skips_ids: bool,
    /// The time that setting up a record's game may take.
    pub(super) timeout: Option<Duration>,
}

impl Settings {
    /// The columns that the user has chosen.
    pub(super) fn chosen(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().chain(&self.id).map(String::as_str)
    }

    pub(super) fn chooses_columns(&self) -> bool {
        self.chosen().next().is_some()
    }

    /// Those of the chosen columns that only a header can show.
    pub(super) fn headings(&self) -> impl Iterator<Item = &str> {
        self.chosen().filter(|name| column_number(name).is_none())
    }

    pub(super) fn names_headings(&self) -> bool {
        self.headings().next().is_some()
    }
}

/// The index of the column with the number `name`, which counts from 1.
pub(super) fn column_number(name: &str) -> Option<usize> {
    usize::from(name.trim().parse::<u16>().ok()?).checked_sub(1)
}
