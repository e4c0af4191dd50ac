//! From the fields' names to their roles. Nothing bears on that but the names and the options.

use super::series::{Series, all_series, resembles};
use crate::input::settings::{Settings, column_number};
use crate::input::vocabulary::{Hint, Meaning};
use crate::text::quote::{quote, quoted_list, shell_word};

/// Which field holds what. Each is known by its index.
#[derive(Default)]
pub(crate) struct Roles {
    pub(crate) names: Vec<String>,
    pub(super) meanings: Vec<Meaning>,
    /// In the order of reading.
    pub(crate) piles: Vec<usize>,
    /// The last of those, if its name says that it holds any number of piles.
    pub(crate) list: Option<usize>,
    /// The position is under a key like `n` or `pile`, so other keys may hold more of it.
    pub(super) has_lone_pile: bool,
    pub(super) counts: Vec<usize>,
    pub(crate) id: Option<usize>,
    pub(crate) games: Vec<usize>,
    pub(super) conventions: Vec<usize>,
    /// The fields of `--keep`, where they are there.
    pub(crate) kept: Vec<Option<usize>>,
    /// The fields that are ignored, unless they may change the winner.
    pub(super) unknown: Vec<(usize, Hint)>,
    /// Those of them in which a number may be a pile.
    pub(super) strays: Vec<usize>,
}

impl Roles {
    /// The roles of a sheet's columns, or why its `headings` do not settle them.
    pub(crate) fn of_headings(headings: &[String], settings: &Settings) -> Result<Self, String> {
        let mut meanings: Vec<Meaning> = meanings_of(headings);
        // R and pandas leave the heading of the row names empty.
        if headings.first().is_some_and(String::is_empty) {
            meanings[0] = Meaning::Id;
        }
        let mut roles = Self { names: headings.to_vec(), meanings, ..Self::default() };
        roles.choose(settings)?;
        let free: Vec<usize> = (0..headings.len()).filter(|&at| !roles.is_chosen(at)).collect();
        let plain_id = free.iter().rfind(|&&at| headings[at].eq_ignore_ascii_case("id"));
        let first_id = free.iter().find(|&&at| roles.meanings[at] == Meaning::Id);
        roles.id = roles.id.or(plain_id.or(first_id).copied());

        let left = roles.sort_known(free);
        if roles.piles.is_empty() {
            roles.find_pile_columns(&left)?;
            roles.leave_unknown(&left);
        }
        roles.list = roles.piles.last().copied().filter(|&at| roles.meanings[at] == Meaning::Piles);
        roles.keep(settings.kept.iter().map(|name| roles.find(name).ok()).collect());
        Ok(roles)
    }

    /// The roles of the columns of a sheet with no header: those that the options number. Without
    /// `--columns`, all but the id are piles.
    pub(crate) fn of_numbers(settings: &Settings) -> Self {
        let id = settings.id.as_deref().and_then(column_number);
        let piles: Vec<usize> = settings.columns.iter().filter_map(|n| column_number(n)).collect();
        let kept = settings.kept.iter().map(|name| column_number(name)).collect();
        if !piles.is_empty() {
            return Self { piles, id, kept, ..Self::default() };
        }
        let last = id.map_or(0, |id| id + 1);
        let piles = (0..=last).filter(|&at| Some(at) != id).collect();
        Self { piles, id, kept, list: Some(last), ..Self::default() }
    }

    /// The roles of a JSON object's `keys`. Only a few known keys can hold its position. The key
    /// `opened` has an object, whose own keys are among the others.
    pub(crate) fn of_keys(keys: Vec<String>, opened: Option<usize>, settings: &Settings) -> Self {
        let mut roles = Self { meanings: meanings_of(&keys), names: keys, ..Self::default() };
        // Of two keys `input`, the inner one counts.
        let key = |name: &str| roles.named(name).last().copied();
        let kept = settings.kept.iter().map(|name| roles.named(name).first().copied()).collect();
        (roles.id, roles.piles) = (
            key(settings.id.as_deref().unwrap_or("id")),
            settings.columns.iter().filter_map(|name| key(name)).collect(),
        );
        let free: Vec<usize> =
            (0..roles.width()).filter(|&at| !roles.is_chosen(at) && Some(at) != opened).collect();
        let left = roles.sort_known(free);
        if settings.columns.is_empty() {
            roles.find_pile_keys(&left);
            roles.leave_unknown(&left);
        }
        roles.keep(kept);
        roles
    }

    fn find_pile_keys(&mut self, left: &[usize]) {
        let meaning = |wanted: Meaning| with_meaning(left, &self.meanings, wanted);
        let holders = [Meaning::Piles, Meaning::Pile, Meaning::N, Meaning::Input];
        let Some(holder) = holders.into_iter().find(|&holder| !meaning(holder).is_empty()) else {
            return;
        };
        self.piles = meaning(holder);
        self.has_lone_pile = matches!(holder, Meaning::Pile | Meaning::N);
        if holder != Meaning::N {
            self.counts = meaning(Meaning::N);
        }
    }

    /// Takes in the `kept` fields. The user has seen those, so they are not in doubt.
    fn keep(&mut self, kept: Vec<Option<usize>>) {
        self.unknown.retain(|&(field, _)| !kept.contains(&Some(field)));
        self.strays.retain(|&field| !kept.contains(&Some(field)));
        self.kept = kept;
    }

    /// Whether the field has the game, or by its name may have.
    pub(crate) fn may_hold_moves(&self, field: usize) -> bool {
        self.games.contains(&field) || Hint::of(&self.names[field]) == Hint::Moves
    }

    /// Whether the field's text is a whole position, like a command's arguments.
    pub(super) fn holds_position(&self, field: usize) -> bool {
        matches!(self.meanings.get(field), Some(Meaning::Piles | Meaning::Input))
    }

    /// Gives the fields that `--columns` and `--id` name their roles.
    fn choose(&mut self, settings: &Settings) -> Result<(), String> {
        self.piles =
            settings.columns.iter().map(|name| self.find(name)).collect::<Result<_, _>>()?;
        self.id = settings.id.as_ref().map(|name| self.find(name)).transpose()?;
        let numbers = || settings.chosen().filter(|name| column_number(name).is_some());
        let is_heading = |name: &&str| !self.named(name).is_empty();
        if let Some(heading) = numbers().find(is_heading)
            && let Some(number) = numbers().find(|name| !is_heading(name))
        {
            let doubt = format!("{heading} is a heading, but {number} can only number a column");
            return Err(format!("{doubt}; give headings alone, as the header has them"));
        }
        if self.id.is_some_and(|id| self.piles.contains(&id)) {
            return Err("the column of --id cannot also be among --columns".into());
        }
        Ok(())
    }

    fn is_chosen(&self, field: usize) -> bool {
        self.id == Some(field) || self.piles.contains(&field)
    }

    /// The field with this `name`, or else with this number.
    fn find(&self, name: &str) -> Result<usize, String> {
        let numbered = column_number(name).filter(|&at| at < self.names.len());
        match self.named(name)[..] {
            [field] => Ok(field),
            [] => numbered.ok_or_else(|| format!("the header has no column {}", quote(name))),
            _ => Err(format!("several columns are headed {}; give their numbers", quote(name))),
        }
    }

    pub(crate) fn named(&self, name: &str) -> Vec<usize> {
        let name = name.trim().to_lowercase();
        (0..self.names.len()).filter(|&at| self.names[at].to_lowercase() == name).collect()
    }

    /// Takes in the `fields` for the game and the convention, and drops ids and remarks. Returns
    /// those that are left.
    fn sort_known(&mut self, fields: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut left = Vec::new();
        for field in fields {
            match self.meanings[field] {
                Meaning::Game => self.games.push(field),
                Meaning::Misere => self.conventions.push(field),
                Meaning::Id | Meaning::Remark => {}
                _ => left.push(field),
            }
        }
        left
    }

    /// Finds the piles among the columns that are `left`. The first way that fits decides.
    fn find_pile_columns(&mut self, left: &[usize]) -> Result<(), String> {
        let headed: Vec<usize> = left.iter().copied().filter(|&at| !self.is_unheaded(at)).collect();
        let meaning = |wanted: Meaning| with_meaning(left, &self.meanings, wanted);
        // `take1,take2` are no piles.
        let series = all_series(&self.names, &headed)
            .into_iter()
            .filter(|series| Hint::of(&series.stem) != Hint::Moves);
        let (pile_series, other_series): (Vec<Series>, Vec<Series>) =
            series.partition(Series::says_pile);
        let just_piles = [Meaning::Piles, Meaning::Pile, Meaning::Input].map(meaning);

        if let [only] = headed[..] {
            self.piles = vec![only];
            self.strays = left.to_vec();
        } else if let Some(series) = pile_series.first() {
            self.piles = self.only_one(pile_series.iter().map(|series| &series.columns[..]))?;
            self.strays = self.like_piles(left, &series.stem);
        } else if let Some(columns) = just_piles.iter().find(|columns| !columns.is_empty()) {
            self.piles = self.only_one(columns.chunks(1))?;
            self.counts = [Meaning::N, Meaning::Count].map(meaning).concat();
            self.strays = self.like_piles(left, &self.names[self.piles[0]]);
            // Beside `a,b`, the column `input` may as well be a label.
            if self.meanings[self.piles[0]] == Meaning::Input {
                self.strays.extend(other_series.iter().flat_map(|series| &series.columns));
                self.strays.sort_unstable();
                self.strays.dedup();
            }
        } else if !other_series.is_empty() {
            self.piles = self.only_one(other_series.iter().map(|series| &series.columns[..]))?;
            self.strays = left.to_vec();
        } else if let [n] = meaning(Meaning::N)[..] {
            self.piles = vec![n];
            self.strays = left.to_vec();
        } else if headed.is_empty() {
            return Err("no heading is left for the piles; name them with --columns".into());
        } else {
            return Err(self.ask_for_columns(&headed[..1], &headed));
        }
        self.strays.retain(|at| self.piles.binary_search(at).is_err());
        Ok(())
    }

    /// Those of the columns `left` that may go on with the piles, whose headings have this `stem`:
    /// one like `Third pile` or `pile.1`, and those with no heading right after a pile, as under a
    /// merged cell.
    fn like_piles(&self, left: &[usize], stem: &str) -> Vec<usize> {
        let mut like: Vec<usize> = Vec::new();
        for &column in left.iter().filter(|column| self.piles.binary_search(column).is_err()) {
            let follows_pile = column.checked_sub(1).is_some_and(|before| {
                like.last() == Some(&before) || self.piles.binary_search(&before).is_ok()
            });
            let name = &self.names[column];
            let is_like = resembles(name, stem) || self.meanings[column] == Meaning::Input;
            if is_like || follows_pile && self.is_unheaded(column) {
                like.push(column);
            }
        }
        like
    }

    /// Whether the column has no heading, or the one that pandas then makes up.
    pub(super) fn is_unheaded(&self, column: usize) -> bool {
        self.names[column].is_empty() || self.names[column].starts_with("Unnamed: ")
    }

    /// The columns of the one candidate for the piles.
    fn only_one<'a>(
        &self,
        candidates: impl Iterator<Item = &'a [usize]>,
    ) -> Result<Vec<usize>, String> {
        let candidates: Vec<&[usize]> = candidates.collect();
        if let [only] = candidates[..] {
            return Ok(only.to_vec());
        }
        let mut all = candidates.concat();
        all.sort_unstable();
        all.dedup();
        Err(self.ask_for_columns(candidates[0], &all))
    }

    fn ask_for_columns(&self, some: &[usize], all: &[usize]) -> String {
        let headings = quoted_list(all.iter().map(|&at| &self.names[at]));
        let [some, all] = [some, all].map(|columns| self.option_for(columns));
        format!("the header does not say which of {headings} hold piles; give {some} or {all}")
    }

    /// Takes in those of the fields that were `left` which have got no role.
    fn leave_unknown(&mut self, left: &[usize]) {
        let is_unknown =
            |at: &usize| self.piles.binary_search(at).is_err() && !self.counts.contains(at);
        let unknown = left.iter().copied().filter(is_unknown);
        self.unknown = unknown.map(|at| (at, Hint::of(&self.names[at]))).collect();
    }

    /// How many fields have a name.
    pub(crate) fn width(&self) -> usize {
        self.names.len()
    }

    /// Whether the field holds a number or a game, and not any text.
    pub(crate) fn is_parsed(&self, field: usize) -> bool {
        [&self.piles, &self.counts, &self.games, &self.conventions]
            .iter()
            .any(|all| all.contains(&field))
    }

    /// The `--columns` that chooses these `columns`, ready to paste.
    pub(super) fn option_for(&self, columns: &[usize]) -> String {
        /// The headings of more columns would not fit a message.
        const MOST_NAMED: usize = 12;

        let word = |&column: &usize| {
            let is_number = column_number(&self.names[column]).is_some();
            // A heading that is a number would win over the column with that number.
            if columns.len() <= MOST_NAMED || is_number {
                self.option_word(column)
            } else {
                (column + 1).to_string()
            }
        };
        let words: Vec<String> = columns.iter().map(word).collect();
        format!("--columns {}", shell_word(&words.join(",")))
    }

    /// What an option calls the column: its heading if that is easy to type, or else its number.
    pub(crate) fn option_word(&self, column: usize) -> String {
        let name = &self.names[column];
        let is_plain = name.len() <= 20
            && name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || " _-.#()?:".contains(c));
        if is_plain && self.named(name).len() == 1 {
            name.clone()
        } else {
            (column + 1).to_string()
        }
    }

    pub(crate) fn given_twice(&self, first: usize, second: usize) -> String {
        format!("one thing is given twice, as {} and as {}", self.label(first), self.label(second))
    }

    /// What a message calls the field.
    pub(super) fn label(&self, field: usize) -> String {
        match self.names.get(field) {
            Some(name) if !name.is_empty() => quote(name),
            _ => format!("column {}", field + 1),
        }
    }
}

/// In this program's own output, the kept fields at the end are mere remarks.
fn meanings_of(names: &[String]) -> Vec<Meaning> {
    let mut meanings: Vec<Meaning> = names.iter().map(|name| Meaning::of(name)).collect();
    let place = |wanted: &str| names.iter().position(|name| name == wanted);
    let precedes = |name: &str, proved: usize| place(name).is_some_and(|at| at < proved);
    if let Some(proved) = place("proved")
        && ["piles", "game", "misere", "nim_sum"].iter().all(|name| precedes(name, proved))
    {
        meanings[proved..].fill(Meaning::Remark);
    }
    meanings
}

fn with_meaning(fields: &[usize], meanings: &[Meaning], wanted: Meaning) -> Vec<usize> {
    fields.iter().copied().filter(|&field| meanings[field] == wanted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter a column: Pile, Count, Id, Game, Misere, Stray, Unknown, or `.` for ignored.
    fn letters(header: &str, columns: &[&str]) -> String {
        let headings: Vec<String> = header.split(',').map(Into::into).collect();
        let columns = columns.iter().map(|&name| name.into()).collect();
        let roles =
            match Roles::of_headings(&headings, &Settings { columns, ..Settings::default() }) {
                Ok(roles) => roles,
                Err(cause) => return cause,
            };
        let unknown: Vec<usize> = roles.unknown.iter().map(|field| field.0).collect();
        let kinds = [
            ('P', &roles.piles[..]),
            ('C', &roles.counts),
            ('I', roles.id.as_slice()),
            ('G', &roles.games),
            ('M', &roles.conventions),
            ('S', &roles.strays),
            ('U', &unknown),
        ];
        let letter = |at| kinds.iter().find(|kind| kind.1.contains(&at)).map_or('.', |kind| kind.0);
        (0..headings.len()).map(letter).collect()
    }

    #[test]
    fn the_headings_settle_the_roles() {
        for (header, expected) in [
            ("id,coins,Notes", "IP."),
            ("round,a,id,name", ".PI."),
            (",,coins", "ISP"),
            ("n,takes,is_misere", "PGM"),
            ("Question,Pile 1,Pile 2,Marks", "UPPU"),
            ("heap_b,n,heap_a", "PUP"),
            ("stackA,stackC,x,y", "PPUU"),
            ("Left pile,Right pile,Total stones", "PPU"),
            ("Pile 1,Pile2,Third pile,piles", "PPSU"),
            ("pile,pile.1,pile.2", "SPP"),
            ("a,b,piles,n,count", "UUPCC"),
            ("pile,value", "PU"),
            ("pile,pile.1", "PS"),
            ("Piles,,Unnamed: 2,Answer,,x", "PSSUUU"),
            ("Pile 1,Pile 2,Winning pile,pile_count", "PPUU"),
            ("n,take1,take2", "PSS"),
            ("pile,stones", "UP"),
            ("a,b,c,total", "PPPS"),
            ("X,V1,V2", "SPP"),
            ("n,p1,p2", "SPP"),
            ("c,k,a,b", "PSPP"),
            ("id,Haufen A,Haufen B", "IPP"),
            (",0,1,2", "IPPP"),
            ("left,middle,right", "PPP"),
            ("input,output1,output2,n", "PSSC"),
            ("input,pile", "SP"),
            ("n,k", "PS"),
            ("n,m", "PS"),
        ] {
            assert_eq!(letters(header, &[]), expected, "{header}");
        }
    }

    #[test]
    fn headings_that_settle_nothing_ask_for_the_option() {
        for (header, expected) in [
            ("coins,best", "give --columns coins or --columns coins,best"),
            ("a,b,x,y", "give --columns a,b or --columns a,b,x,y"),
            ("pile,pile", "give --columns 1 or --columns 1,2"),
            ("red one,it's", "give --columns 'red one' or --columns 'red one,2'"),
            ("id,notes", "name them with --columns"),
        ] {
            assert!(letters(header, &[]).ends_with(expected), "{}", letters(header, &[]));
        }
    }

    #[test]
    fn an_option_names_a_heading_or_else_a_number() {
        assert_eq!(letters("id,x,game,k,y", &["Y", "2"]), "IPG.P");
        assert_eq!(letters("2,1,x", &["1"]), ".P.");
        assert_eq!(letters("a,b", &["3"]), "the header has no column '3'");
        assert!(letters(",0,1,2", &["2", "3", "4"]).starts_with("2 is a heading"));
        assert!(letters("a,a", &["a"]).starts_with("several"));
    }
}
