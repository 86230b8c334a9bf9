//! Choosing which lines fit a budget.

/// A line brings this many of its ancestors with it at most.
const MOST_ANCESTORS: usize = 12;

/// Lines being chosen. Each stretch that is left out costs one marker.
pub(super) struct Choice<'a> {
    costs: &'a [usize],
    parents: &'a [Option<usize>],
    marker: usize,
    pub shown: Vec<bool>,
    pub spent: usize,
}

impl<'a> Choice<'a> {
    pub fn new(costs: &'a [usize], parents: &'a [Option<usize>], marker: usize) -> Self {
        Self { costs, parents, marker, shown: vec![false; costs.len()], spent: marker }
    }

    /// Shows lines in the order given, until one would take the total past `limit`.
    pub fn take(&mut self, lines: impl IntoIterator<Item = usize>, limit: usize) {
        for line in lines {
            if !self.show(line, limit) {
                break;
            }
        }
    }

    /// Shows each stretch that costs no more than the marker which would stand for it.
    pub fn close_small_gaps(&mut self) {
        let mut start = 0;
        for stretch in self.shown.chunk_by_mut(|a, b| a == b) {
            if self.costs[start..][..stretch.len()].iter().sum::<usize>() <= self.marker {
                stretch.fill(true);
            }
            start += stretch.len();
        }
    }

    fn show(&mut self, line: usize, limit: usize) -> bool {
        let wanted: Vec<_> = std::iter::successors(Some(line), |&line| self.parents[line])
            .take_while(|&line| !self.shown[line])
            .take(1 + MOST_ANCESTORS)
            .collect();
        let mut spent = self.spent;
        for &line in &wanted {
            let hidden =
                |line: Option<usize>| line.and_then(|line| self.shown.get(line)) == Some(&false);
            // It splits a stretch, shortens one, or was the whole of one.
            let stretches =
                usize::from(hidden(line.checked_sub(1))) + usize::from(hidden(Some(line + 1)));
            spent = spent + self.costs[line] + stretches * self.marker - self.marker;
            self.shown[line] = true;
        }
        if spent > limit && !wanted.is_empty() {
            wanted.iter().for_each(|&line| self.shown[line] = false);
            return false;
        }
        self.spent = spent;
        true
    }
}
