//! The vectors of AVX2 and AVX-512, and all of the crate's `unsafe`.
//!
//! An intrinsic is sound wherever the processor has it. These vectors are private to this file, and
//! are made only below the two entry points, which run only once their features have been detected.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use super::vector::{Vector, WIDEST};
use super::{Compiled, Job, kernel};
use crate::error::Result;

/// Those that this processor can run, the quickest first.
pub(super) fn builds() -> Vec<Compiled> {
    let has_bit_tricks = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt");
    let mut builds: Vec<Compiled> = Vec::new();
    if has_bit_tricks
        && is_x86_feature_detected!("avx512bw")
        && std::env::var_os("CHUTES_NO_AVX512").is_none()
    {
        // SAFETY: its features were detected just now.
        builds.push(|job| unsafe { with_avx512(job) });
    }
    if has_bit_tricks && is_x86_feature_detected!("avx2") {
        // SAFETY: as above.
        builds.push(|job| unsafe { with_avx2(job) });
    }
    builds
}

#[target_feature(enable = "avx512bw,bmi1,popcnt")]
fn with_avx512(job: Job) -> Result<()> {
    kernel::play::<Avx512>(job)
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn with_avx2(job: Job) -> Result<()> {
    kernel::play::<Avx2>(job)
}

/// Methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameter:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameter)*) $(-> $result)? {
            // SAFETY: the processor has them, as the top of this file explains. A load or a store
            // is unaligned, and within an array of the widest vector.
            unsafe { $body }
        }
    )*};
}

/// Methods that are one intrinsic on two vectors.
macro_rules! pairwise {
    ($($name:ident = $intrinsic:ident,)*) => {
        intrinsics! { $(fn $name(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) })* }
    };
}

/// The high halves of the products of 16-bit words. In a loop, the compiler turns the intrinsic for
/// this into six instructions.
macro_rules! multiply_high {
    ($name:ident, $feature:literal, $vector:ty, $class:ident) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(left: $vector, right: $vector) -> $vector {
            let product;
            // SAFETY: the instruction touches only these registers, and its feature is enabled here.
            unsafe {
                asm!("vpmulhuw {}, {}, {}", lateout($class) product, in($class) left, in($class) right, options(pure, nomem, nostack, preserves_flags));
            }
            product
        }
    };
}

multiply_high!(multiply_high_256, "avx2", __m256i, ymm_reg);
multiply_high!(multiply_high_512, "avx512bw", __m512i, zmm_reg);

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const WIDTH: usize = 32;

    pairwise! {
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        xor = _mm256_xor_si256,
        unless = _mm256_andnot_si256,
        add = _mm256_add_epi8,
        equals = _mm256_cmpeq_epi8,
        exceeds = _mm256_cmpgt_epi8,
        look_up = _mm256_shuffle_epi8,
        multiply_low_16 = _mm256_mullo_epi16,
        multiply_high_16 = multiply_high_256,
        subtract_16 = _mm256_subs_epu16,
        add_64 = _mm256_add_epi64,
        equals_64 = _mm256_cmpeq_epi64,
    }

    intrinsics! {
        fn load(bytes: &[u8; WIDEST]) -> Self { Self(_mm256_loadu_si256(bytes.as_ptr().cast())) }
        fn store(self, bytes: &mut [u8; WIDEST]) { _mm256_storeu_si256(bytes.as_mut_ptr().cast(), self.0) }
        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn top_bits(self) -> u64 { (_mm256_movemask_epi8(self.0) as u32).into() }
        fn shift_left_64(self, bits: u32) -> Self { Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into()))) }
        fn shift_right_64(self, bits: u32) -> Self { Self(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into()))) }
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const WIDTH: usize = 64;

    pairwise! {
        and = _mm512_and_si512,
        or = _mm512_or_si512,
        xor = _mm512_xor_si512,
        unless = _mm512_andnot_si512,
        add = _mm512_add_epi8,
        look_up = _mm512_shuffle_epi8,
        multiply_low_16 = _mm512_mullo_epi16,
        multiply_high_16 = multiply_high_512,
        subtract_16 = _mm512_subs_epu16,
        add_64 = _mm512_add_epi64,
    }

    intrinsics! {
        fn load(bytes: &[u8; WIDEST]) -> Self { Self(_mm512_loadu_si512(bytes.as_ptr().cast())) }
        fn store(self, bytes: &mut [u8; WIDEST]) { _mm512_storeu_si512(bytes.as_mut_ptr().cast(), self.0) }
        fn splat(byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
        fn top_bits(self) -> u64 { _mm512_movepi8_mask(self.0) }
        fn equals(self, other: Self) -> Self { Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0))) }
        fn exceeds(self, other: Self) -> Self { Self(_mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0))) }
        fn equals_64(self, other: Self) -> Self { Self(_mm512_maskz_set1_epi64(_mm512_cmpeq_epi64_mask(self.0, other.0), -1)) }
        fn shift_left_64(self, bits: u32) -> Self { Self(_mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into()))) }
        fn shift_right_64(self, bits: u32) -> Self { Self(_mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into()))) }

        fn add_bits(self, first: Self, second: Self) -> (Self, Self) {
            const XOR_OF_THREE: i32 = 0x96;
            const MAJORITY: i32 = 0xe8;
            let sums = _mm512_ternarylogic_epi64::<XOR_OF_THREE>(self.0, first.0, second.0);
            (Self(sums), Self(_mm512_ternarylogic_epi64::<MAJORITY>(self.0, first.0, second.0)))
        }

        // Two permutes of words, since a permute of bytes needs VBMI.
        fn look_up_long(table: &[Self; 8], indices: Self) -> Self {
            // Blends under a mask register take three cycles, and each step waits for the last.
            const CHOOSE: i32 = 0xca;
            let even_bytes = _mm512_set1_epi16(0xff);
            let is_high = indices.exceeds(Self::splat(63)).0;
            let even = _mm512_permutex2var_epi16(table[0].0, indices.0, table[1].0);
            let odd = _mm512_permutex2var_epi16(table[0].0, _mm512_srli_epi16::<8>(indices.0), table[1].0);
            let low = _mm512_ternarylogic_epi64::<CHOOSE>(even_bytes, even, _mm512_slli_epi16::<8>(odd));
            let high = _mm512_ternarylogic_epi64::<CHOOSE>(even_bytes, _mm512_srli_epi16::<8>(even), odd);
            Self(_mm512_ternarylogic_epi64::<CHOOSE>(is_high, high, low))
        }
    }

    /// Word `i` of the first two holds the entries `i` and `i + 64`.
    #[inline(always)]
    fn long_table(entries: &[u8; 128]) -> [Self; 8] {
        std::array::from_fn(|half| {
            Self::from_fn(|byte| entries[half % 2 * 32 + byte / 2 + byte % 2 * 64])
        })
    }
}
