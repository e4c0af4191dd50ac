//! Whether a field that has no role may yet be meant to change the winner.

use super::roles::Beside;
use super::value::{Content, Fields, Value, json_string};
use crate::input::syntax::parts;
use crate::input::vocabulary::{Kind, Meaning, Word};

/// What some fields may be meant for.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubts {
    pub(super) convention: bool,
    pub(super) game: bool,
    /// The game too, as the numbers under `S` or `m` may be. But naming the piles settles that.
    pub(super) takes: bool,
    pub(super) piles: bool,
}

/// What a record and the options have settled.
#[derive(Clone, Copy, Default)]
pub(super) struct Settled {
    pub(super) convention: bool,
    pub(super) game: bool,
    /// One field has the piles as a list, so the position is whole.
    pub(super) is_list: bool,
}

impl Doubts {
    /// The doubts about these `others` among the `fields`.
    #[inline]
    pub(super) fn about(others: &[(usize, Beside)], fields: &Fields, settled: Settled) -> Self {
        let mut doubts = Self::default();
        for &(field, mut beside) in others {
            if settled.is_list && beside != Beside::Rival {
                beside = beside.min(Beside::Whole);
            }
            doubts.take_in(fields.roles.names[field].meaning, fields.value(field), beside);
        }
        doubts.convention &= !settled.convention;
        doubts.game &= !settled.game;
        doubts.takes &= !settled.game;
        doubts
    }

    pub(super) fn any(self) -> bool {
        self.convention || self.game || self.takes || self.piles
    }

    /// Adds the doubts about a `value` under a `name`, at any depth.
    #[inline(always)]
    fn take_in(&mut self, name: Meaning, value: Value, beside: Beside) {
        let text = if value.is_text() { value.text() } else { "".into() };
        let content = value.content(&text);
        let is_data = || {
            content == Content::List || !value.is_text() && value.written().starts_with(['[', '{'])
        };
        let name = if name.may_hold_data && is_data() { name.above_data() } else { name };
        if content == Content::Empty || name.never_counts() {
            return;
        }
        self.convention |= name.says_misere(&text);
        if content == Content::Number && name.kind != Kind::Answer {
            self.piles |=
                beside == Beside::Sequel || beside > Beside::Whole && name.words.has(Word::Pile);
        }
        // Where a name like `game` has no role, it is a hint as good as any.
        if matches!(name.kind, Kind::Moves | Kind::Game) {
            self.game = true;
        } else if name.kind != Kind::Answer {
            self.game |= name.names_game(&text);
            let may_be_takes =
                content == Content::List || content == Content::Number && name.is_letter;
            self.takes |= may_be_takes && beside > Beside::Chosen;
            self.piles |= match content {
                Content::Number if name.kind == Kind::Tally || beside == Beside::PileSeries => {
                    false
                }
                Content::Number | Content::List | Content::Records => beside > Beside::Whole,
                _ => false,
            };
        }
        if matches!(content, Content::Records | Content::Other) && !value.is_text() {
            self.take_in_parts(name, value.written(), beside);
        }
    }

    /// Looks into an array, or into an object within one. The keys of any other object are fields.
    fn take_in_parts(&mut self, name: Meaning, json: &str, beside: Beside) {
        let mut parts = parts(json);
        while let Some(part) = parts.next() {
            if json.starts_with('[') {
                self.take_in(name, Value::Json(part), beside);
            } else if let (Some(key), Some(value)) = (json_string(part), parts.next()) {
                self.take_in(Meaning::of(&key).within(name), Value::Json(value), beside);
            }
        }
    }
}
