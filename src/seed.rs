//! The seed of a job that was given none.

/// It is short enough to type, and a double in JSON holds it exactly.
pub fn random_seed() -> u64 {
    rand::random::<u32>().into()
}
