//! Finding the name that a mistyped word was meant to be.

/// No name is longer, and the distance between two words takes quadratic time.
pub(crate) const LONGEST_NAME: usize = 32;

/// A name of this many letters is still plain to see after two slips. A shorter one allows one.
const LONG_NAME: usize = 7;

/// The nearest of `names`, if `word` is a likely slip for it in any letter case.
pub fn meant<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect();
    let with_slips = names.into_iter().map(|name| (strsim::osa_distance(name, &word), name));
    let most_slips = |name: &str| if name.len() >= LONG_NAME { 2 } else { 1 };
    let likely = with_slips.filter(|&(slips, name)| slips <= most_slips(name));
    likely.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}
