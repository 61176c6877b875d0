//! Boards whose cells have weights.

#[allow(dead_code, unused_imports)]
mod glynn;
