//! Vectors of 16 bytes, which the `wide` crate compiles for WebAssembly and NEON.

use wide::bytemuck::cast;
use wide::{i8x16, u8x16, u16x8, u64x2};

use super::vector::{Vector, WIDEST};

#[derive(Clone, Copy)]
pub(super) struct Narrow(u8x16);

/// Methods on two vectors, each taken as the type that is given.
macro_rules! pairwise {
    ($($name:ident = |$left:ident, $right:ident: $kind:ty| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let [$left, $right]: [$kind; 2] = [cast(self.0), cast(other.0)];
            Self(cast($result))
        }
    )*};
}

impl Vector for Narrow {
    const WIDTH: usize = 16;

    pairwise! {
        and = |left, right: u8x16| left & right;
        or = |left, right: u8x16| left | right;
        xor = |left, right: u8x16| left ^ right;
        unless = |left, right: u8x16| !left & right;
        add = |left, right: u8x16| left + right;
        equals = |left, right: u8x16| left.simd_eq(right);
        exceeds = |left, right: i8x16| left.simd_gt(right);
        look_up = |table, indices: u8x16| table.shuffle_zeroing(indices & u8x16::splat(0x8f));
        multiply_low_16 = |left, right: u16x8| left * right;
        multiply_high_16 = |left, right: u16x8| left.mul_keep_high(right);
        subtract_16 = |left, right: u16x8| left.saturating_sub(right);
        add_64 = |left, right: u64x2| left + right;
        equals_64 = |left, right: u64x2| left.simd_eq(right);
    }

    #[inline(always)]
    fn load(bytes: &[u8; WIDEST]) -> Self {
        Self(u8x16::from_array(bytes.as_chunks().0[0]))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8; WIDEST]) {
        bytes[..Self::WIDTH].copy_from_slice(&self.0.to_array());
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(u8x16::splat(byte))
    }

    #[inline(always)]
    fn top_bits(self) -> u64 {
        self.0.to_bitmask().into()
    }

    #[inline(always)]
    fn shift_left_64(self, bits: u32) -> Self {
        Self(cast(cast::<_, u64x2>(self.0) << bits))
    }

    #[inline(always)]
    fn shift_right_64(self, bits: u32) -> Self {
        Self(cast(cast::<_, u64x2>(self.0) >> bits))
    }

    #[inline(always)]
    fn long_table(entries: &[u8; 128]) -> [Self; 8] {
        std::array::from_fn(|block| Self::table(|index| entries[16 * block + index]))
    }

    /// Here any index past a table gives 0.
    #[inline(always)]
    fn look_up_long(table: &[Self; 8], Self(mut indices): Self) -> Self {
        let mut found = u8x16::splat(0);
        for block in table {
            found |= block.0.shuffle_zeroing(indices);
            indices -= u8x16::splat(16);
        }
        Self(found)
    }
}
