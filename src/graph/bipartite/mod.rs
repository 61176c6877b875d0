//! Bipartite graphs, each given as a [`BitGrid`](crate::base::grid::BitGrid): the vertices are its
//! rows and its columns, and the edges are its set cells.

mod components;
mod hall;
mod matching;

pub(crate) use components::{Subgraph, connected_components, dulmage_mendelsohn};
pub(crate) use hall::hall_violator;
pub(crate) use matching::{Cover, Matching, UNMATCHED};
