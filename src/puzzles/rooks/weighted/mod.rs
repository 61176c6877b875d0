//! Boards whose cells have weights.

#[expect(dead_code, unused_imports)]
mod glynn;
