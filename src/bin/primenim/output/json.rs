//! The JSON record. It is put together by hand, since batches spend most of their time here.

use primenim::input::Record;
use primenim::{Convention, Move};

use super::answer::{Answer, Detail, ListEnd, Moves, Writer, kept_names};
use super::escape::{json_string, safe_json};
use super::number::{push_number, put_list};
use super::players::Players;
use crate::terminal::stdout::{OutputError, Stdout};

/// The keys that any record may have.
const KEYS: &str = "id game misere winner first_player_wins nim_sum move proved error";

/// What the options add to each record.
#[derive(Clone, Copy)]
pub struct Extras {
    pub piles: bool,
    pub length: bool,
    pub values: bool,
    pub moves: bool,
}

pub struct JsonWriter<'a> {
    stdout: &'a Stdout,
    /// What stands after the game: by whether it is misère play, and whether it is won.
    verdicts: [[String; 2]; 2],
    extras: Extras,
    /// What stands before each kept field: a comma, its key and a colon.
    kept_keys: Vec<String>,
}

impl<'a> JsonWriter<'a> {
    pub fn new(stdout: &'a Stdout, players: Players, extras: Extras, kept: &[String]) -> Self {
        let Extras { piles, length, values, moves } = extras;
        let optional = [
            ("piles", piles),
            ("length", length),
            ("values", values),
            ("moves", moves),
            ("more_moves", moves),
        ];
        let added = optional.into_iter().filter_map(|(key, is_added)| is_added.then_some(key));
        let names = kept_names(kept, KEYS.split(' ').chain(added));
        let kept_keys = names.iter().map(|name| format!(",{}:", json_string(name))).collect();
        let verdict = |is_misere: bool, wins: bool| {
            let winner = &players.winner(wins).json;
            format!(r#","misere":{is_misere},"winner":{winner},"first_player_wins":{wins}"#)
        };
        let verdicts =
            [false, true].map(|is_misere| [false, true].map(|wins| verdict(is_misere, wins)));
        Self { stdout, verdicts, extras, kept_keys }
    }

    /// Ends the object, after the kept fields.
    #[inline(always)]
    fn close(&self, record: &Record) -> Result<(), OutputError> {
        self.stdout.put(
            #[inline(always)]
            |out| {
                if !self.kept_keys.is_empty() {
                    for (key, json) in self.kept_keys.iter().zip(record.kept()) {
                        out.extend_from_slice(key.as_bytes());
                        out.extend_from_slice(safe_json(json).as_bytes());
                    }
                }
                out.extend_from_slice(b"}\n");
            },
        )
    }
}

impl Writer for JsonWriter<'_> {
    fn detail(&self) -> Detail {
        Detail::Solution
    }

    fn answer(&mut self, answer: &Answer, moves: Option<Moves>) -> Result<(), OutputError> {
        let stdout = self.stdout;
        let Answer { outcome, solution, .. } = answer;
        stdout.put(
            #[inline(always)]
            |out| open_with_id(out, answer.record.id()),
        )?;
        if self.extras.piles {
            stdout.text("\"piles\":[")?;
            put_list(stdout, answer.piles.iter().copied(), b',')?;
            stdout.text("],")?;
        }
        stdout.put(
            #[inline(always)]
            |out| {
                out.extend_from_slice(b"\"game\":");
                out.extend_from_slice(answer.game.json.as_bytes());
                let verdicts = &self.verdicts[usize::from(answer.convention == Convention::Misere)];
                out.extend_from_slice(verdicts[usize::from(outcome.first_player_wins)].as_bytes());
                if let Some(nim_sum) = solution.nim_sum {
                    out.extend_from_slice(b",\"nim_sum\":");
                    push_number(out, nim_sum.0);
                }
                if !solution.is_guessed {
                    out.extend_from_slice(b",\"move\":");
                }
            },
        )?;
        match solution.best {
            Some(best) => put_move(stdout, best, None)?,
            // `null` would say that there is no winning move.
            None if solution.is_guessed => {}
            None => stdout.put(|out| out.extend_from_slice(b"null"))?,
        }
        stdout.put(|out| flag(out, b",\"proved\":", outcome.proved))?;
        put_length(stdout, answer.length)?;
        if self.extras.values && solution.nim_sum.is_some() {
            stdout.put(|out| out.extend_from_slice(b",\"values\":["))?;
            put_list(stdout, solution.values.iter().map(|value| value.0), b',')?;
            stdout.put(|out| out.push(b']'))?;
        }
        if let Some(moves) = moves {
            stdout.put(|out| out.extend_from_slice(b",\"moves\":["))?;
            let end = moves.write_each(|index, winning, length| {
                if index > 0 {
                    stdout.text(",")?;
                }
                put_move(stdout, winning, length)
            })?;
            stdout.put(|out| flag(out, b"],\"more_moves\":", end != ListEnd::Complete))?;
        }
        self.close(answer.record)
    }

    fn error(&mut self, record: &Record, cause: &str) -> Result<(), OutputError> {
        self.stdout.put(|out| open_with_id(out, record.id()))?;
        self.stdout.text(format!("\"error\":{}", json_string(cause)))?;
        self.close(record)
    }
}

#[inline(always)]
fn open_with_id(out: &mut Vec<u8>, id: Option<&str>) {
    out.push(b'{');
    if let Some(id) = id {
        out.extend_from_slice(b"\"id\":");
        out.extend_from_slice(safe_json(id).as_bytes());
        out.push(b',');
    }
}

#[inline(always)]
fn put_move(stdout: &Stdout, winning: Move, length: Option<u64>) -> Result<(), OutputError> {
    stdout.put(
        #[inline(always)]
        |out| {
            out.extend_from_slice(b"{\"index\":");
            push_number(out, winning.index as u64);
            out.extend_from_slice(b",\"take\":");
            push_number(out, winning.take);
            out.extend_from_slice(b",\"leaves\":");
            push_number(out, winning.leaves);
        },
    )?;
    if winning.splits() {
        stdout.text(",\"split\":[")?;
        put_list(stdout, winning.piles_left(), b',')?;
        stdout.text("]")?;
    }
    put_length(stdout, length)?;
    stdout.put(|out| out.push(b'}'))
}

#[inline(always)]
fn put_length(stdout: &Stdout, length: Option<u64>) -> Result<(), OutputError> {
    let Some(length) = length else { return Ok(()) };
    stdout.put(|out| {
        out.extend_from_slice(b",\"length\":");
        push_number(out, length);
    })
}

#[inline(always)]
fn flag(out: &mut Vec<u8>, key: &[u8], value: bool) {
    out.extend_from_slice(key);
    if value { out.extend_from_slice(b"true") } else { out.extend_from_slice(b"false") }
}
