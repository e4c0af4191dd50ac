//! The JSON record. It is put together by hand, since batches spend most of their time here.

use primenim::{Convention, Move, Outcome};

use super::push_number;

/// `text` as a JSON string.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The strings are JSON already.
pub struct Answer<'a> {
    pub id: Option<&'a str>,
    pub game: &'a str,
    pub convention: Convention,
    pub winner: &'a str,
    pub outcome: Outcome,
    pub best: Option<Move>,
}

impl Answer<'_> {
    /// Writes the record but for its closing brace, since the moves may follow.
    #[inline(always)]
    pub fn open(&self, out: &mut Vec<u8>) {
        open_with_id(out, self.id);
        out.extend_from_slice(b"\"game\":");
        out.extend_from_slice(self.game.as_bytes());
        flag(out, b",\"misere\":", self.convention == Convention::Misere);
        out.extend_from_slice(b",\"winner\":");
        out.extend_from_slice(self.winner.as_bytes());
        flag(out, b",\"first_player_wins\":", self.outcome.first_player_wins);
        out.extend_from_slice(b",\"nim_sum\":");
        push_number(out, self.outcome.nim_sum.0);
        out.extend_from_slice(b",\"move\":");
        match self.best {
            Some(best) => one_move(out, best),
            None => out.extend_from_slice(b"null"),
        }
        flag(out, b",\"proved\":", self.outcome.proved);
    }
}

#[inline(always)]
pub fn close(out: &mut Vec<u8>) {
    out.extend_from_slice(b"}\n");
}

pub fn open_moves(out: &mut Vec<u8>) {
    out.extend_from_slice(b",\"moves\":[");
}

pub fn listed_move(out: &mut Vec<u8>, winning: Move, first: bool) {
    out.extend((!first).then_some(b','));
    one_move(out, winning);
}

pub fn close_moves(out: &mut Vec<u8>, more: bool) {
    flag(out, b"],\"more_moves\":", more);
}

/// The whole line for a bad record.
pub fn error(out: &mut Vec<u8>, id: Option<&str>, cause: &str) {
    open_with_id(out, id);
    out.extend(format!("\"error\":{}}}\n", string(cause)).bytes());
}

#[inline(always)]
fn open_with_id(out: &mut Vec<u8>, id: Option<&str>) {
    out.push(b'{');
    if let Some(id) = id {
        out.extend_from_slice(b"\"id\":");
        out.extend_from_slice(id.as_bytes());
        out.push(b',');
    }
}

#[inline(always)]
fn one_move(out: &mut Vec<u8>, winning: Move) {
    out.extend_from_slice(b"{\"index\":");
    push_number(out, winning.index as u64);
    out.extend_from_slice(b",\"take\":");
    push_number(out, winning.take);
    out.extend_from_slice(b",\"leaves\":");
    push_number(out, winning.leaves);
    out.push(b'}');
}

#[inline(always)]
fn flag(out: &mut Vec<u8>, key: &[u8], value: bool) {
    out.extend_from_slice(key);
    if value { out.extend_from_slice(b"true") } else { out.extend_from_slice(b"false") }
}
