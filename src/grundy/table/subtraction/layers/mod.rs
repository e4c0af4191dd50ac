//! The kernel for many scattered takes. It finds the piles of one value at a time.
//!
//! [`layer`] does that for one value, with the bitmaps of [`shifted`] and the shortcut of
//! [residue classes](classes). [`wavefront`] runs the layers one behind the other, on several
//! threads.

mod classes;
pub(super) mod layer;
mod shifted;
pub(super) mod wavefront;
