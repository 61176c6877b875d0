//! Blossoms inside blossoms, and the dual values that they carry.
//!
//! The vertices of an outermost blossom form a group, which gives their blossom and shifts their
//! values in constant time. A new blossom takes over the group of its largest child, so shrinking
//! and expanding touch only the smaller children.

use super::weighted::{Dart, NONE};
use crate::Stop;
use crate::base::budget::Ticker;

/// The children of a blossom in cyclic order, each with the dart that leads to the next.
pub(super) type Cycle = Vec<(u32, Dart)>;

struct Vertex {
    /// The dual value, less the shift of the group.
    value: i64,
    group: u32,
    /// The next vertex of the same blossom.
    next: u32,
}

struct Group {
    shift: i64,
    blossom: u32,
}

#[derive(Clone, Copy)]
struct Blossom {
    value: i64,
    group: u32,
    first: u32,
    last: u32,
    size: u32,
    /// The blossom that it is a child of, or `NONE`.
    parent: u32,
}

pub(super) fn place_in(cycle: &[(u32, Dart)], child: u32) -> usize {
    cycle.iter().take_while(|&&(other, _)| other != child).count()
}

/// Blossoms are numbered after the vertices, each of which counts as a blossom too.
pub(super) struct Nesting {
    vertices: Vec<Vertex>,
    groups: Vec<Group>,
    blossoms: Vec<Blossom>,
    cycles: Vec<Cycle>,
    spare_numbers: Vec<u32>,
}

impl Nesting {
    pub fn new(values: &[i64], ticker: &mut Ticker) -> Result<Nesting, Stop> {
        let numbers = || 0..values.len() as u32;
        let vertex = |(group, &value)| Vertex { value, group, next: NONE };
        let alone = |v| Blossom { value: 0, group: v, first: v, last: v, size: 1, parent: NONE };
        Ok(Nesting {
            vertices: ticker.gather(numbers().zip(values).map(vertex))?,
            groups: ticker.gather(numbers().map(|blossom| Group { shift: 0, blossom }))?,
            blossoms: ticker.gather(numbers().map(alone))?,
            cycles: Vec::new(),
            spare_numbers: Vec::new(),
        })
    }

    #[inline]
    pub fn is_vertex(&self, blossom: u32) -> bool {
        (blossom as usize) < self.vertices.len()
    }

    #[inline]
    pub fn outermost(&self, vertex: u32) -> u32 {
        self.groups[self.vertices[vertex as usize].group as usize].blossom
    }

    #[inline]
    pub fn vertex_value(&self, vertex: u32) -> i64 {
        let vertex = &self.vertices[vertex as usize];
        vertex.value + self.groups[vertex.group as usize].shift
    }

    #[inline]
    pub fn blossom_value(&self, blossom: u32) -> i64 {
        self.blossoms[blossom as usize].value
    }

    pub fn parent(&self, blossom: u32) -> u32 {
        self.blossoms[blossom as usize].parent
    }

    /// Empty for a vertex.
    pub fn children(&self, blossom: u32) -> &[(u32, Dart)] {
        let index = (blossom as usize).checked_sub(self.vertices.len());
        index.map_or(&[], |index| &self.cycles[index])
    }

    pub fn first_vertex(&self, blossom: u32) -> u32 {
        self.blossoms[blossom as usize].first
    }

    /// Raises the vertices of an outermost blossom, and leaves the slack of its inner edges alone.
    #[inline]
    pub fn raise(&mut self, blossom: u32, amount: i64) {
        let blossom = &mut self.blossoms[blossom as usize];
        blossom.value -= 2 * amount;
        self.groups[blossom.group as usize].shift += amount;
    }

    #[inline]
    pub fn vertices_of(&self, blossom: u32) -> impl Iterator<Item = u32> + '_ {
        let Blossom { first, last, .. } = self.blossoms[blossom as usize];
        std::iter::successors(Some(first), move |&v| {
            (v != last).then(|| self.vertices[v as usize].next)
        })
    }

    /// Makes one blossom of an odd cycle of outermost ones.
    pub fn shrink(&mut self, cycle: Cycle) -> u32 {
        let children = || cycle.iter().map(|&(child, _)| self.blossoms[child as usize]);
        let group = children().max_by_key(|child| child.size).map_or(NONE, |child| child.group);
        let mut whole = Blossom { value: 0, group, ..self.blossoms[cycle[0].0 as usize] };
        self.regroup(cycle[0].0, group);
        for &(child, _) in &cycle[1..] {
            self.regroup(child, group);
            let child = self.blossoms[child as usize];
            self.vertices[whole.last as usize].next = child.first;
            whole.last = child.last;
            whole.size += child.size;
        }
        let number = self.spare_numbers.pop().unwrap_or_else(|| {
            self.blossoms.push(whole);
            self.cycles.push(Vec::new());
            self.blossoms.len() as u32 - 1
        });
        self.blossoms[number as usize] = whole;
        cycle.iter().for_each(|&(child, _)| self.blossoms[child as usize].parent = number);
        self.cycles[number as usize - self.vertices.len()] = cycle;
        self.groups[group as usize].blossom = number;
        number
    }

    /// Dissolves an outermost blossom into its children.
    pub fn expand(&mut self, blossom: u32) -> Cycle {
        let cycle = std::mem::take(&mut self.cycles[blossom as usize - self.vertices.len()]);
        for &(child, _) in &cycle {
            let group = self.blossoms[child as usize].group;
            self.regroup(child, group);
            self.groups[group as usize].blossom = child;
            self.blossoms[child as usize].parent = NONE;
        }
        self.spare_numbers.push(blossom);
        cycle
    }

    /// Moves a blossom's vertices into `group` without changing their values.
    fn regroup(&mut self, blossom: u32, group: u32) {
        let Blossom { first, size, .. } = self.blossoms[blossom as usize];
        let old_group = self.vertices[first as usize].group;
        if old_group == group {
            return;
        }
        let correction = self.groups[old_group as usize].shift - self.groups[group as usize].shift;
        let mut current = first;
        for _ in 0..size {
            let vertex = &mut self.vertices[current as usize];
            vertex.value += correction;
            vertex.group = group;
            current = vertex.next;
        }
    }
}
