//! From the fields' names to their roles. Nothing bears on that but the names and the options.

use hashbrown::HashSet;

use super::holders::{LISTS, SINGLES, all_series, is_known_holder, sequels, ways};
use super::names::Names;
use crate::input::settings::{Settings, column_number};
use crate::input::vocabulary::{Kind, Word, is_any};
use crate::text::problem::{Hint, Problem};
use crate::text::slip::meant;

/// Which field holds what. Each is known by its index.
#[derive(Default)]
pub(crate) struct Roles {
    pub(crate) names: Names,
    /// In the order of reading. It is empty if the names do not settle them.
    pub(crate) piles: Vec<usize>,
    /// `--columns` has named those.
    pub(super) are_chosen: bool,
    /// The one field of the piles has a name like `num_piles`, so a lone number may only count them.
    pub(crate) needs_list: bool,
    /// One field has the piles, and nothing else bears on the winner.
    pub(super) is_plain: bool,
    /// The record is this program's output, in which every field means what it says.
    pub(crate) is_own_output: bool,
    pub(super) counts: Vec<usize>,
    pub(crate) id: Option<usize>,
    pub(crate) games: Vec<usize>,
    pub(super) conventions: Vec<usize>,
    /// The fields of `--keep`, where they are there.
    pub(crate) kept: Vec<Option<usize>>,
    /// The fields that are ignored, unless they are in doubt.
    pub(super) others: Vec<(usize, Beside)>,
    /// Those of them whose name may be a slip, with the name that is meant.
    pub(super) slips: Vec<(usize, &'static str)>,
}

/// What another field stands beside. The order is from the field that is safest to ignore to the
/// one most likely to hold piles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Beside {
    /// The user has said that the field is not a pile.
    Chosen,
    /// A list, or what is under `input`.
    Whole,
    /// A series like `Pile 1,Pile 2`.
    PileSeries,
    Loose,
    /// Piles that the field seems to go with: `P3` after `Pile 1,Pile 2`, or `value1,value2` after `n`.
    Sequel,
    /// The field is as likely to hold the position, even if that is a list.
    Rival,
}

impl Roles {
    /// The roles of the fields with these `names`, and whether the options fit them.
    pub(crate) fn new(names: Names, settings: &Settings) -> (Self, Result<(), Problem>) {
        let mut roles = Self { names, are_chosen: !settings.columns.is_empty(), ..Self::default() };
        let fit = roles.choose(settings);
        roles.names.hand_kinds_down(&roles.piles, roles.id.filter(|_| settings.id.is_some()));
        let (mut left, mut labels) = (Vec::new(), Vec::new());
        for (field, name) in roles.names.iter().enumerate() {
            match name.meaning.kind {
                _ if roles.piles.contains(&field)
                    || roles.id == Some(field) && settings.id.is_some() => {}
                Kind::Id if name.meaning.may_hold_data => labels.push(field),
                Kind::Id | Kind::Remark => {}
                Kind::Game if name.is_own && !name.has_keys => roles.games.push(field),
                Kind::Misere if name.is_own => roles.conventions.push(field),
                _ => left.push(field),
            }
        }
        if !roles.are_chosen {
            roles.find_piles(&mut left);
        }
        left.extend(labels);
        left.sort_unstable();
        // To name the piles does not settle what their own names say.
        left.extend(roles.piles.iter().filter(|&&at| roles.names[at].meaning.says_misere("")));
        roles.leave_aside(&left, settings);
        roles.is_own_output = is_own_output(&roles.names);
        let is_alone = roles.parsed().count() == 1 && roles.others.is_empty();
        roles.is_plain = roles.piles.len() == 1 && is_alone && !roles.needs_list;
        (roles, fit)
    }

    /// The roles of the columns of a sheet with no header: those that the options number. Without
    /// `--columns`, all but the id are piles.
    pub(crate) fn of_numbers(settings: &Settings) -> Self {
        let id = settings.id.as_deref().and_then(column_number);
        let mut piles = Vec::from_iter(settings.columns.iter().filter_map(|n| column_number(n)));
        let are_chosen = !piles.is_empty();
        if !are_chosen {
            piles = (0..id.unwrap_or(0)).chain([id.map_or(0, |id| id + 1)]).collect();
        }
        let kept = settings.kept.iter().map(|name| column_number(name)).collect();
        Self { piles, are_chosen, id, kept, ..Self::default() }
    }

    /// Gives the fields that the options name their roles. A JSON object may lack its id.
    fn choose(&mut self, settings: &Settings) -> Result<(), Problem> {
        let Self { names, piles, id, kept, .. } = self;
        *kept = settings.kept.iter().map(|name| names.find(name)).collect();
        *id = names.find(settings.id.as_deref().unwrap_or("id"));
        *piles =
            settings.columns.iter().map(|name| names.require(name)).collect::<Result<_, _>>()?;
        let mut seen = HashSet::new();
        if let Some(&field) = piles.iter().find(|&&field| !seen.insert(field)) {
            return Err(Problem::new(format!(
                "--columns names {} in two ways",
                names.label(field)
            ))
            .hint("name each column once"));
        }
        if !names.are_headings {
            return Ok(());
        }
        let is_id = |at: &usize| names[*at].meaning.kind == Kind::Id && !piles.contains(at);
        let plain_id = names.called("id").into_iter().rfind(is_id);
        let chosen_id = settings.id.as_ref().map(|name| names.require(name)).transpose()?;
        *id = chosen_id.or(plain_id).or((0..names.len()).find(is_id));

        let numbers = || settings.chosen().filter(|name| column_number(name).is_some());
        let is_heading = |name: &&str| !names.called(name).is_empty();
        if let Some(heading) = numbers().find(is_heading)
            && let Some(number) = numbers().find(|name| !is_heading(name))
        {
            let cause = format!(
                "{heading} is one of the headings, but {number} is not, so it is unclear which columns are meant"
            );
            return Err(Problem::new(cause)
                .hint("in --columns and --id, use only the headings as the header has them"));
        }
        if id.is_some_and(|id| piles.contains(&id)) {
            return Err("the column of --id cannot also be among --columns".into());
        }
        Ok(())
    }

    /// Takes the piles and their counts out of the fields that are `left`.
    fn find_piles(&mut self, left: &mut Vec<usize>) {
        let names = &self.names;
        let may_hold =
            |&at: &usize| names[at].is_own && !names[at].has_keys && !names.is_unheaded(at);
        let (top, under_input): (Vec<usize>, Vec<usize>) =
            left.iter().copied().filter(may_hold).partition(|&at| names[at].outer.is_none());
        let mut found = ways(names, &under_input);
        if found.is_empty() {
            found =
                if names.are_headings && top.len() == 1 { vec![top] } else { ways(names, &top) };
        }
        let Ok([piles]) = <[Vec<usize>; 1]>::try_from(found) else { return };
        left.retain(|field| piles.binary_search(field).is_err());

        let holder = &names[piles[0]];
        let is_plural = holder.meaning.words.has(Word::Piles);
        self.needs_list = piles.len() == 1 && is_plural && !is_known_holder(&holder.text);
        let is_counted = piles.len() == 1 && is_any(&holder.text, &[LISTS, SINGLES].concat());
        let is_count = |field: &mut usize| match &names[*field] {
            name if name.outer == holder.outer => is_counted && is_any(&name.text, &["n", "count"]),
            name => name.outer.is_none() && is_any(&name.text, &["n"]),
        };
        self.counts = left.extract_if(.., is_count).collect();
        self.piles = piles;
    }

    /// Takes in the fields that are `left` with no role.
    fn leave_aside(&mut self, left: &[usize], settings: &Settings) {
        let names = &self.names;
        let holder = self.piles.first().map(|&field| &names[field]);
        let input = holder.and_then(|name| name.outer);
        let has_input =
            input.is_some() || holder.is_some_and(|name| is_any(&name.text, &["input"]));
        let says_pile = holder.is_some_and(|name| name.meaning.words.say_pile());
        let in_series =
            HashSet::<usize>::from_iter(all_series(names, left, Kind::Unknown).concat());
        let sequels = HashSet::<usize>::from_iter(match holder {
            Some(name) if is_any(&name.text, &["n"]) => {
                all_series(names, left, Kind::Tally).concat()
            }
            _ => sequels(names, &self.piles, left),
        });
        for &field in left {
            let name = &names[field];
            let mut above = names.upwards(field);
            let is_kept =
                above.clone().any(|at| self.kept.contains(&Some(at)) && Some(at) != input);
            let beside = if self.are_chosen || is_kept || self.piles.binary_search(&field).is_ok() {
                Beside::Chosen
            } else if has_input && !above.any(|at| Some(at) == input) {
                // Beside `a,b` or `piles`, the field `input` may as well be a label.
                let is_rival = in_series.contains(&field) || is_any(&name.text, LISTS);
                if is_rival && name.is_own { Beside::Rival } else { Beside::Whole }
            } else if sequels.contains(&field) {
                Beside::Sequel
            } else if self.piles.len() > 1 && says_pile && !names.is_unheaded(field) {
                Beside::PileSeries
            } else {
                Beside::Loose
            };
            self.others.push((field, beside));
            // An option settles a slip only together with one that names the fields.
            let (slip, is_stated) = match meant(&name.text, ["game", "takes", "misere"]) {
                Some(_) if name.meaning.says_misere("") => continue,
                Some("misere") => ("misere", settings.has_convention),
                Some(_) => ("game", settings.has_game),
                None => continue,
            };
            if name.is_own
                && name.meaning.kind == Kind::Unknown
                && !(is_stated && beside == Beside::Chosen)
            {
                self.slips.push((field, slip));
            }
        }
    }

    /// The hint to name the piles that the rule has found.
    pub(super) fn confirming_piles(&self) -> Option<Hint> {
        self.names.as_piles(&self.piles)
    }

    /// Whether the field's text is read like a command's arguments, so that `2,5` is two piles.
    pub(super) fn has_all_piles(&self, field: usize) -> bool {
        let is_only = self.piles.len() == 1;
        self.names
            .get(field)
            .map_or(is_only && self.are_chosen, |name| is_only || is_any(&name.text, LISTS))
    }

    /// The last column, if its piles run to the end of the row.
    pub(crate) fn open_list(&self) -> Option<usize> {
        let is_open = |&column: &usize| match self.names.last() {
            Some(last) => column + 1 == self.names.len() && is_any(&last.text, LISTS),
            None => !self.are_chosen,
        };
        self.piles.last().copied().filter(is_open)
    }

    /// The fields that hold a number or a game, and not any text.
    pub(crate) fn parsed(&self) -> impl Iterator<Item = usize> {
        [&self.piles, &self.counts, &self.games, &self.conventions].into_iter().flatten().copied()
    }
}

/// Whether the `names` are those of our answers in CSV or JSON, or of the records of `generate`.
fn is_own_output(names: &Names) -> bool {
    let has = |wanted: &str| names.iter().any(|name| is_any(&name.text, &[wanted]));
    if names.are_headings {
        return has("nim_sum") && has("from_pile");
    }
    has("first_player_wins") && has("proved")
        || names.iter().map(|name| &name.text).eq(["id", "game", "misere", "piles"])
}
