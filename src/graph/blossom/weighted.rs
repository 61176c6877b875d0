//! The graph that is to be matched.

/// Stands for a missing vertex, edge or set.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub ends: [u32; 2],
    pub weight: i32,
}

#[derive(Debug, Default)]
pub(crate) struct WeightedGraph {
    pub vertices: u32,
    pub edges: Vec<Edge>,
}

/// An edge with a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dart(u32);

impl Dart {
    pub(super) const NONE: Dart = Dart(NONE);

    pub(super) fn along(edge: u32) -> Dart {
        Dart(edge * 2)
    }

    pub(super) fn edge(self) -> u32 {
        self.0 / 2
    }

    pub(super) fn reversed(self) -> Dart {
        Dart(self.0 ^ 1)
    }
}

impl WeightedGraph {
    #[inline]
    pub(super) fn tail(&self, dart: Dart) -> u32 {
        self.edges[dart.edge() as usize].ends[dart.0 as usize % 2]
    }

    #[inline]
    pub(super) fn head(&self, dart: Dart) -> u32 {
        self.tail(dart.reversed())
    }
}
