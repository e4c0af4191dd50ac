//! The two promises to users: what a release made public still works, and what it stored still opens.
//! A later release adds a file here, and must not need to change the earlier ones.

mod version_0_1;
mod version_0_2;
mod version_0_3;
mod version_0_4;
