//! The library, through its public names. These tests are one program, since each costs time to build.

mod input;
mod recorded_run;
mod released;
mod solver;
