//! The source of the generator's random choices: a seeded PRNG, or a fuzzer's bytes.

/// A stream of random choices. A stream of zeros generates the default of every field.
pub trait RandomSource {
    /// A number in `0..bound`.
    fn below(&mut self, bound: u32) -> u32;

    /// True with probability `in_32` / 32.
    #[cfg_attr(optimised, inline(always))]
    fn chance(&mut self, in_32: u32) -> bool {
        self.below(32) + in_32 >= 32
    }

    /// One of the choices, which must not be empty.
    #[cfg_attr(optimised, inline(always))]
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// An index into a slice of this length, or 0 if it is empty. It always makes one draw.
    fn index(&mut self, len: usize) -> usize {
        self.below(len.max(1) as u32) as usize
    }

    /// 32 random bits.
    fn bits(&mut self) -> u32 {
        (self.below(1 << 16) << 16) | self.below(1 << 16)
    }
}

/// The wyrand generator. It is implemented here so that no library update can change a seed's cases.
pub struct Rng(u64);

impl Rng {
    /// Stream number `index` of a seed. Each case or run has its own, so they can run in any order.
    pub fn new(seed: u64, index: u64) -> Rng {
        Rng(Rng(Rng(seed).next() ^ index).next())
    }

    #[inline]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        (product >> 64) as u64 ^ product as u64
    }
}

impl RandomSource for Rng {
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        (((self.next() >> 32) * u64::from(bound)) >> 32) as u32
    }
}
