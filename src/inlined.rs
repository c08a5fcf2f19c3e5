//! `zip` and `array::from_fn` for inner loops.
//!
//! The standard ones call functions that are inlined only by rustc's second pass, which our builds
//! leave out. A loop around such a call does not vectorise, and takes up to five times as long.

#[inline(always)]
pub(crate) fn zip<A, B>(
    first: impl IntoIterator<Item = A>,
    second: impl IntoIterator<Item = B>,
) -> impl Iterator<Item = (A, B)> {
    let mut first = first.into_iter();
    let mut second = second.into_iter();
    std::iter::from_fn(
        #[inline(always)]
        move || Some((first.next()?, second.next()?)),
    )
}

#[inline(always)]
pub(crate) fn array_of<T: Copy + Default, const N: usize>(item: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [T::default(); N];
    for (place, slot) in array.iter_mut().enumerate() {
        *slot = item(place);
    }
    array
}
