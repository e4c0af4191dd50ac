//! What an object's keys mean, worked out once for all the objects that have them.

use hashbrown::{HashMap, HashSet};

use super::members::{MOST_KEYS, Members};
use crate::input::fields::{Roles, json_string};
use crate::input::settings::Settings;
use crate::machine::memory::{self, OutOfMemory};
use crate::text::quote::{quote, quoted_list};

/// Past so many bytes of keys, the shapes so far are forgotten.
const MOST_KEY_BYTES: usize = 64 << 10;

/// What one list of keys means. Most records of a batch have the same.
pub(super) struct Shape {
    pub(super) roles: Roles,
    /// The key `input`.
    pub(super) input: Option<usize>,
    /// Why no object with these keys is a position.
    pub(super) flaw: Option<String>,
}

impl Shape {
    /// `keys` are as in [`Members::keys`]. The object under the key
    /// `opened` has added its own.
    fn new(keys: &[u8], opened: Option<usize>, settings: &Settings) -> Self {
        let name = |key: &str| json_string(key).unwrap_or(key.into()).into_owned();
        let names = String::from_utf8_lossy(keys).lines().map(name).collect();
        let roles = Roles::of_keys(names, opened, settings);
        let input = roles.named("input").first().copied();
        Self { flaw: flaw(&roles, opened, settings), input, roles }
    }
}

fn flaw(roles: &Roles, opened: Option<usize>, settings: &Settings) -> Option<String> {
    let names = &roles.names;
    if names.len() > MOST_KEYS {
        return Some(format!("the object has more than the limit of {MOST_KEYS} keys"));
    }
    let mut seen = HashSet::new();
    let mut keys = (0..names.len()).filter(|&key| Some(key) != opened).map(|key| &names[key]);
    if let Some(repeated) = keys.clone().find(|name| !seen.insert(name.to_lowercase())) {
        return Some(format!("the key {} is repeated", quote(repeated)));
    }
    let its_keys = match quoted_list(&mut keys) {
        none if none.is_empty() => "it has no keys".into(),
        list => format!("it has {list}"),
    };
    if let Some(lacking) = settings.columns.iter().find(|name| roles.named(name).is_empty()) {
        return Some(format!(
            "the object lacks the key {} of --columns; {its_keys}",
            quote(lacking)
        ));
    }
    match roles.piles[..] {
        [] => Some(format!(
            "the object has no 'piles'; {its_keys}; --columns names the keys of piles"
        )),
        [first, second, ..] if settings.columns.is_empty() => {
            Some(roles.given_twice(first, second))
        }
        _ => None,
    }
}

#[derive(Default)]
pub(super) struct Shapes {
    all: Vec<Shape>,
    indices: HashMap<Vec<u8>, usize>,
    key_bytes: usize,
    /// The versions of the latest keys, and the index of their shape.
    latest: ([u64; 2], usize),
    /// The buffer of the keys that are looked up.
    keys: Vec<u8>,
}

impl Shapes {
    /// The shape of an object with these `members`. `opened` has the index of its key `input`, and
    /// the members of the object there.
    #[inline(always)]
    pub(super) fn get(
        &mut self,
        members: &Members,
        opened: Option<(usize, &Members)>,
        settings: &Settings,
    ) -> Result<&Shape, OutOfMemory> {
        let versions = [members.version, opened.map_or(0, |(_, inner)| inner.version)];
        if versions != self.latest.0 {
            self.latest = (versions, self.find(members, opened, settings)?);
        }
        Ok(&self.all[self.latest.1])
    }

    fn find(
        &mut self,
        members: &Members,
        opened: Option<(usize, &Members)>,
        settings: &Settings,
    ) -> Result<usize, OutOfMemory> {
        self.keys.clear();
        memory::extend(&mut self.keys, &members.keys)?;
        memory::extend(&mut self.keys, opened.map_or(&[], |(_, inner)| &inner.keys))?;
        if let Some(&index) = self.indices.get(&self.keys) {
            return Ok(index);
        }
        // A key is copied a few times, and even a short one costs some hundred bytes.
        memory::ensure(self.keys.len().saturating_mul(32))?;
        if self.key_bytes > MOST_KEY_BYTES {
            self.all.clear();
            self.indices.clear();
            self.key_bytes = 0;
        }
        self.key_bytes += self.keys.len();
        self.indices.insert(self.keys.clone(), self.all.len());
        self.all.push(Shape::new(&self.keys, opened.map(|(key, _)| key), settings));
        Ok(self.all.len() - 1)
    }
}
