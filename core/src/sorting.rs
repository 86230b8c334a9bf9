//! Stable sorting through one copy of the standard library's code. Each `sort_by_key` compiles a
//! copy of its own, about 6 KB of the wasm file.

use std::cmp::Ordering;

pub(crate) trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Works out each key once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = order_of(self.len(), &|a, b| compare(&self[a], &self[b]));
        arrange(order, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<_> = self.iter().map(key).collect();
        arrange(order_of(self.len(), &|a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }
}

/// For each place, the index of what belongs there.
fn order_of(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..length).collect();
    order.sort_by(|a, b| compare(*a, *b));
    order
}

/// Follows each cycle of `order` once.
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place);
            if source == start || source == place {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_the_standard_stable_sort(given: Vec<(u8, u8)>) {
            let [mut expected, mut by_key, mut by] = [(); 3].map(|()| given.clone());
            expected.sort_by_key(|pair| pair.0 % 8);
            by_key.order_by_key(|pair| pair.0 % 8);
            by.order_by(|a, b| (a.0 % 8).cmp(&(b.0 % 8)));
            prop_assert_eq!((&by_key, &by), (&expected, &expected));
        }
    }
}
