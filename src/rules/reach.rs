//! What can be reached from where. Traps are found this way, and never by a failed solve.

/// For each state, those that lead to it, in order.
pub(crate) struct Sources {
    /// Where each state's begin, and an end mark.
    starts: Vec<u32>,
    all: Vec<u32>,
}

impl Sources {
    #[inline]
    pub fn of(&self, state: usize) -> impl Iterator<Item = usize> {
        let own = self.starts[state] as usize..self.starts[state + 1] as usize;
        self.all[own].iter().map(|&source| source as usize)
    }

    /// Marks the ends and every state that leads to one.
    pub fn leading_to(&self, ends: impl IntoIterator<Item = usize>) -> Vec<bool> {
        spread(self.starts.len() - 1, ends, |state| self.of(state))
    }
}

pub(crate) fn sources<Next: Iterator<Item = usize>>(
    states: usize,
    onward: impl Fn(usize) -> Next,
) -> Sources {
    // Each is first its state's end, and moves down to its start as the list is filled.
    let mut starts = vec![0_u32; states + 1];
    for state in 0..states {
        onward(state).for_each(|next| starts[next] += 1);
    }
    for state in 0..states {
        starts[state + 1] += starts[state];
    }
    let mut all = vec![0; starts[states] as usize];
    for state in (0..states).rev() {
        onward(state).for_each(|next| {
            starts[next] -= 1;
            all[starts[next] as usize] = state as u32;
        });
    }
    Sources { starts, all }
}

/// Marks the seeds and everything that `neighbours` leads to from them.
pub(crate) fn spread<Next: Iterator<Item = usize>>(
    states: usize,
    seeds: impl IntoIterator<Item = usize>,
    neighbours: impl Fn(usize) -> Next,
) -> Vec<bool> {
    let mut marked = vec![false; states];
    let mut waiting: Vec<usize> = seeds.into_iter().collect();
    while let Some(state) = waiting.pop() {
        if !marked[state] {
            marked[state] = true;
            waiting.extend(neighbours(state).filter(|&next| !marked[next]));
        }
    }
    marked
}

/// The sets of states that all lead to each other, each after every set that it leads to.
/// This is Kosaraju's algorithm.
pub(crate) fn components<Next: Iterator<Item = usize>>(
    states: usize,
    onward: impl Fn(usize) -> Next,
) -> Vec<Vec<usize>> {
    let sources = sources(states, &onward);
    let mut is_waiting = vec![false; states];
    let mut finished = Vec::new();
    for root in 0..states {
        if std::mem::replace(&mut is_waiting[root], true) {
            continue;
        }
        let mut path = vec![(root, sources.of(root))];
        while let Some((state, earlier)) = path.last_mut() {
            match earlier.find(|&source| !is_waiting[source]) {
                Some(source) => {
                    is_waiting[source] = true;
                    path.push((source, sources.of(source)));
                }
                None => {
                    finished.push(*state);
                    path.pop();
                }
            }
        }
    }
    let mut components = Vec::new();
    for root in finished.into_iter().rev() {
        let mut component = Vec::new();
        let mut found = vec![root];
        while let Some(state) = found.pop() {
            if std::mem::take(&mut is_waiting[state]) {
                component.push(state);
                found.extend(onward(state));
            }
        }
        components.extend((!component.is_empty()).then_some(component));
    }
    components
}
