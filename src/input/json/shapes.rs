//! What an object's keys mean, worked out once for all the objects that have them.

use hashbrown::{HashMap, HashSet};

use super::members::{MOST_KEYS, Members};
use super::wrapper::PANDAS_RECORDS;
use crate::input::fields::{Names, Roles, is_known_holder, json_string};
use crate::input::settings::Settings;
use crate::machine::memory::{self, OutOfMemory};
use crate::text::number::is_digits;
use crate::text::problem::Problem;

/// Past so many bytes of keys, the shapes so far are forgotten.
const MOST_KEY_BYTES: usize = 16 << 10;

/// What one list of keys means. Most records of a batch have the same.
pub(super) struct Shape {
    pub(super) roles: Roles,
    /// No key is sure to hold a position, so the object may wrap a batch.
    pub(super) may_wrap: bool,
    /// Why no object with these keys is a position.
    pub(super) flaw: Option<Problem>,
}

impl Shape {
    fn new(keys: &[u8], settings: &Settings) -> Self {
        let (mut names, mut outers) = (Names::default(), Vec::new());
        for line in String::from_utf8_lossy(keys).lines() {
            match line {
                "{" => outers.push(names.len() - 1),
                "}" => drop(outers.pop()),
                key => names
                    .push(json_string(key).unwrap_or(key.into()).into(), outers.last().copied()),
            }
        }
        let has_position = match &settings.columns[..] {
            [] => names.iter().any(|key| key.is_own && !key.has_keys && is_known_holder(&key.text)),
            columns => columns.iter().any(|name| !names.called(name).is_empty()),
        };
        let (roles, fit) = Roles::new(names, settings);
        let table = settings.columns.is_empty().then(|| whole_table(&roles.names)).flatten();
        let flaw = repeat(&roles).map(Problem::new).or(fit.err()).or(table);
        Self { roles, may_wrap: !has_position, flaw }
    }
}

/// The error for what pandas writes by default, or for `orient='index'`: objects in an object, where
/// either the inner or the outer keys are row numbers.
fn whole_table(names: &Names) -> Option<Problem> {
    let outer = || names.iter().filter(|key| key.outer.is_none());
    let mut inner =
        names.iter().filter(|key| key.outer.is_some_and(|at| names[at].outer.is_none()));
    let is_numbered =
        outer().all(|key| is_digits(&key.text)) || inner.all(|key| is_digits(&key.text));
    // One object like `{"1":2,"2":4}` is more likely a list of piles.
    let has_rows = outer().count() > 1 || names.iter().any(|key| key.text == "0");
    let is_table = has_rows && outer().all(|key| key.has_keys) && is_numbered;
    is_table.then(|| {
        Problem::new("this object looks like a whole table, with row numbers as keys")
            .hint(PANDAS_RECORDS)
    })
}

/// The error for a key that is there twice. One with a role may not be there in another letter case.
fn repeat(roles: &Roles) -> Option<String> {
    let names = &roles.names;
    if names.len() > MOST_KEYS {
        return Some(format!("the object has more than the limit of {MOST_KEYS} keys"));
    }
    let folded = |key: usize| (names[key].outer, names[key].text.to_lowercase());
    let used = roles.parsed().chain(roles.id).chain(roles.kept.iter().flatten().copied());
    let with_role: HashSet<_> = used.flat_map(|key| names.upwards(key)).map(folded).collect();
    let mut seen = HashSet::new();
    let repeated = (0..names.len()).find(|&key| match folded(key) {
        folded if with_role.contains(&folded) => !seen.insert(folded),
        (outer, _) => names[key].is_own && !seen.insert((outer, names[key].text.clone())),
    });
    Some(format!("the key {} appears twice in the object", names.label(repeated?)))
}

#[derive(Default)]
pub(super) struct Shapes {
    pub(super) all: Vec<Shape>,
    indices: HashMap<Vec<u8>, usize>,
    key_bytes: usize,
}

impl Shapes {
    /// The index of the shape of an object with these `members`.
    pub(super) fn find(
        &mut self,
        members: &Members,
        settings: &Settings,
    ) -> Result<usize, OutOfMemory> {
        let keys = &members.keys;
        if let Some(&index) = self.indices.get(keys) {
            return Ok(index);
        }
        // A key is copied a few times, and even a short one costs some hundred bytes.
        memory::ensure(keys.len().saturating_mul(128))?;
        if self.key_bytes > MOST_KEY_BYTES {
            *self = Self::default();
        }
        self.key_bytes += keys.len();
        self.indices.insert(keys.clone(), self.all.len());
        self.all.push(Shape::new(keys, settings));
        Ok(self.all.len() - 1)
    }
}
