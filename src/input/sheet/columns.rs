//! Telling the user which columns are read as what, and where that is doubtful.
//!
//! No list of suspect headings can be complete. So the columns of piles are named unless each
//! heading is plainly a pile's, and the few that are surely suspect get a note besides.

use super::schema::Schema;
use crate::input::note::{Note, NoteKind};
use crate::input::settings::Settings;
use crate::input::vocabulary::{Role, is_doubtful, is_plainly_pile};
use crate::text::quote::quote;

/// A message names this many columns at most.
const MOST_NAMED: usize = 10;

impl Schema {
    /// Which columns are read as what, under a header that may be a mere title.
    pub(crate) fn describe(&self) -> String {
        if self.is_plain() { "every number is read as a pile".into() } else { self.name_columns() }
    }

    fn name_columns(&self) -> String {
        let mut columns = self.pile_columns.clone();
        if columns.is_empty() {
            return "no heading names a pile".into();
        }
        if columns.len() > MOST_NAMED {
            // Put the plain headings last, so that they are the ones left out.
            columns.sort_by_cached_key(|&index| is_plainly_pile(&self.header.headings[index]));
        }
        let names = columns.iter().take(MOST_NAMED).map(|&index| self.name_of(index));
        let mut piles = names.collect::<Vec<_>>().join(", ");
        if columns.len() > MOST_NAMED {
            piles += &format!(" and {} more", columns.len() - MOST_NAMED);
        }
        match self.roles.iter().position(|&role| role == Role::Id) {
            Some(id) => format!("column {} is the id, and the piles are {piles}", id + 1),
            None => format!("the piles are {piles}"),
        }
    }

    fn name_of(&self, index: usize) -> String {
        let heading = &self.header.headings[index];
        if heading.is_empty() { format!("column {}", index + 1) } else { quote(heading) }
    }

    /// The notes on the columns. `are_named` says that another note has named those of piles.
    pub(crate) fn notes(&self, settings: &Settings, are_named: bool) -> Vec<Note> {
        let misnamed = [Role::Game, Role::Misere].map(|role| self.misnamed(role, settings));
        let mut notes: Vec<Note> =
            misnamed.iter().flatten().map(|&index| self.note_on_misnamed(index)).collect();
        if self.is_chosen {
            return notes;
        }
        let is_noted = |index| misnamed.contains(&Some(index));
        if let Some(index) = self.doubtful_columns().find(|&index| !is_noted(index)) {
            notes.push(self.note_on_doubtful(index, settings.header, are_named));
        } else if !are_named && !self.has_plain_piles() {
            // With a misnamed column, `--columns` is bad advice: it would only hide the mistake.
            let advice = if notes.is_empty() { "; --columns chooses others" } else { "" };
            let message = self.name_columns() + advice;
            notes.push(Note::new(NoteKind::PileColumns, message));
        }
        notes
    }

    fn has_plain_piles(&self) -> bool {
        let is_plain = |&index: &usize| is_plainly_pile(&self.header.headings[index]);
        self.pile_columns.len() < 2 || self.pile_columns.iter().all(is_plain)
    }

    /// A column that seems meant for `role`, if none has that heading and no option names the column.
    fn misnamed(&self, role: Role, settings: &Settings) -> Option<usize> {
        let headings = &self.header.headings;
        let may_be_title = !self.header.has_roles(settings) && !self.names_id();
        if may_be_title || headings.iter().any(|heading| Role::of(heading, 0) == role) {
            return None;
        }
        let options = settings.columns.iter().chain(&settings.id);
        let named: Vec<usize> = options.flat_map(|name| self.header.columns_headed(name)).collect();
        let seems_meant = |index: &usize| Role::meant_by(&headings[*index]) == Some(role);
        (0..headings.len()).filter(seems_meant).find(|index| !named.contains(index))
    }

    fn note_on_misnamed(&self, index: usize) -> Note {
        let advice = match Role::meant_by(&self.header.headings[index]) {
            Some(Role::Misere) => "if it asks for misere play, rename it to 'misere'",
            _ => "if it says which game is played, rename it to 'game'",
        };
        let fate = if self.roles[index].has_piles() { "is read as piles" } else { "has no effect" };
        let column = self.name_of(index);
        Note::new(NoteKind::MaybeOtherGame, format!("the column {column} {fate}; {advice}"))
    }

    /// The columns of piles whose headings suggest that they hold none.
    fn doubtful_columns(&self) -> impl Iterator<Item = usize> {
        let has_list = self.roles.contains(&Role::List);
        self.pile_columns.iter().copied().filter(move |&index| {
            let heading = self.header.headings[index].to_lowercase();
            let is_beside_list = has_list && self.roles[index] == Role::Pile;
            let is_suspect = self.pile_columns.len() > 1 && is_doubtful(&heading);
            !heading.is_empty() && (heading == "value" || is_beside_list || is_suspect)
        })
    }

    /// `is_told` says that `--header` gave the header. Otherwise it may be a mere title.
    fn note_on_doubtful(&self, index: usize, is_told: bool, are_named: bool) -> Note {
        let column = self.name_of(index);
        let mut message = if self.is_plain() && !is_told {
            format!("the numbers under {column} are read as piles too")
        } else {
            format!("the column {column} is read as piles; --columns names the ones that are")
        };
        if !are_named && self.pile_columns.len() > 1 {
            message += &format!("; as it is, {}", self.name_columns());
        }
        Note::new(NoteKind::MaybeNotPiles, message)
    }
}
