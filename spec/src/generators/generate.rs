//! What the three crates have in common: random choices, and simpler values to try.

/// A type that can be generated, and shrunk.
pub trait Generate: Clone {
    fn generate(dice: &mut Dice) -> Self;

    /// Values that are one step simpler, the boldest first. Every chain of such steps ends.
    fn simpler(&self) -> Vec<Self>;
}

/// Random choices, from a function that gives a number below its argument.
pub struct Dice<'a>(pub &'a mut dyn FnMut(u32) -> u32);

impl Dice<'_> {
    /// A number in `0..bound`.
    pub fn roll(&mut self, bound: u32) -> u32 {
        (self.0)(bound)
    }

    pub(super) fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(choices.len() as u32) as usize]
    }
}
