//! Sorting and grouping.
//!
//! The standard sort is long, and is compiled anew for every closure that it is given. These share
//! one copy of it, which sorts the items' places. Clippy refuses any other.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::Hash;

/// Stable sorts.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = sorting_swaps(self.len(), &|one, other| compare(&self[one], &self[other]));
        swap_all(self, &swaps);
    }

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        swap_all(self, &sorting_swaps(keys.len(), &|one, other| keys[one].cmp(&keys[other])));
    }
}

fn swap_all<T>(items: &mut [T], swaps: &[usize]) {
    for (place, &other) in swaps.iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the place to swap it with.
#[expect(clippy::disallowed_methods, reason = "this is the one copy")]
fn sorting_swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    // An item is known by its first place. These two follow the items as the swaps move them.
    let mut item_at: Vec<usize> = (0..count).collect();
    let mut place_of = item_at.clone();
    let mut sorted_items = item_at.clone();
    sorted_items.sort_by(|&one, &other| compare(one, other));
    let mut swaps = Vec::with_capacity(count);
    for (place, item) in sorted_items.into_iter().enumerate() {
        let other = place_of[item];
        let displaced = item_at[place];
        item_at[other] = displaced;
        place_of[displaced] = other;
        swaps.push(other);
    }
    swaps
}

/// `collect` for a `BTreeMap` or a `BTreeSet`, whose own brings in a copy of the sort.
pub(crate) fn inserted<C: Default + Extend<T>, T>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}

/// The values of each key, with the keys in the order in which they first come.
pub(crate) fn in_groups<K: Clone + Eq + Hash, V>(
    pairs: impl IntoIterator<Item = (K, V)>,
) -> Vec<(K, Vec<V>)> {
    let mut places = HashMap::new();
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        let place = *places.entry(key.clone()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(value);
    }
    groups
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "the standard sort is the second method")]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = StdRng::seed_from_u64(1);
        for count in 0..200 {
            let mut ours: Vec<(u8, usize)> =
                (0..count).map(|place| (random.random_range(0..9), place)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
