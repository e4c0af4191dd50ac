//! What an object's keys mean, worked out once for all the objects that have them.

use hashbrown::{HashMap, HashSet};

use super::members::MOST_KEYS;
use crate::input::fields::{Roles, json_string};
use crate::machine::memory::{self, OutOfMemory};
use crate::text::quote::quote;

/// Past so many bytes of keys, the shapes so far are forgotten.
const MOST_KEY_BYTES: usize = 64 << 10;

/// What one list of keys means. Most records of a batch have the same.
pub(super) struct Shape {
    pub(super) roles: Roles,
    /// Why no object with these keys is a position.
    pub(super) flaw: Option<String>,
}

impl Shape {
    /// `keys` are as in [`Members::keys`](super::members::Members::keys).
    fn new(keys: &[u8]) -> Self {
        let keys = String::from_utf8_lossy(keys);
        let names: Vec<String> =
            keys.lines().map(|key| json_string(key).unwrap_or(key.into()).into()).collect();
        let mut seen = HashSet::new();
        let repeated = names.iter().find(|name| !seen.insert(name.to_lowercase()));
        let mut flaw = repeated.map(|name| format!("the key {} is repeated", quote(name)));
        if names.len() > MOST_KEYS {
            flaw = Some(format!("the object has more than the limit of {MOST_KEYS} keys"));
        }
        let roles = Roles::of_keys(names);
        if let [first, second, ..] = roles.piles[..] {
            flaw.get_or_insert(roles.given_twice(first, second));
        }
        Self { roles, flaw }
    }
}

#[derive(Default)]
pub(super) struct Shapes {
    all: Vec<Shape>,
    indices: HashMap<Vec<u8>, usize>,
    key_bytes: usize,
    /// The version of the latest keys, and the index of their shape.
    latest: (u64, usize),
}

impl Shapes {
    /// The shape of these `keys`. If their `version` is the latest one, they are the same keys.
    #[inline(always)]
    pub(super) fn get(&mut self, version: u64, keys: &[u8]) -> Result<&Shape, OutOfMemory> {
        if version != self.latest.0 {
            self.latest = (version, self.find(keys)?);
        }
        Ok(&self.all[self.latest.1])
    }

    fn find(&mut self, keys: &[u8]) -> Result<usize, OutOfMemory> {
        if let Some(&index) = self.indices.get(keys) {
            return Ok(index);
        }
        // A key is copied a few times, and even a short one costs some hundred bytes.
        memory::ensure(keys.len().saturating_mul(32))?;
        if self.key_bytes > MOST_KEY_BYTES {
            *self = Self::default();
        }
        self.key_bytes += keys.len();
        self.indices.insert(keys.to_vec(), self.all.len());
        self.all.push(Shape::new(keys));
        Ok(self.all.len() - 1)
    }
}
