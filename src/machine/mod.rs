//! What the work needs of the machine: a budget, memory, threads, vector instructions and locked files.

pub(crate) mod budget;
pub(crate) mod cost;
mod forecast;
pub(crate) mod journal;
pub(crate) mod memory;
pub(crate) mod pacer;
pub(crate) mod progress;
pub(crate) mod refusals;
pub(crate) mod threads;
pub(crate) mod vector;
