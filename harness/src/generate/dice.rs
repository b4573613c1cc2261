//! Choices drawn from [`Unstructured`] bytes.

use arbitrary::Unstructured;

/// Choices that never fail. When the bytes run out each is the first, plainest one, and nothing
/// rare happens, so every generator comes to an end.
pub struct Dice<'a>(Unstructured<'a>);

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    /// A number from 0 up to, but without, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        // As `u32`, so that a seed gives the same case on every platform.
        let most = u32::try_from(bound.saturating_sub(1)).unwrap_or(u32::MAX);
        self.0.int_in_range(0..=most).unwrap_or(0) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) + 1 == chances
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// One of `words`, the earlier ones more often.
    pub fn word(&mut self, words: &[&'static str]) -> &'static str {
        let reach = if self.one_in(2) { words.len() } else { words.len().div_ceil(3) };
        self.pick(&words[..reach])
    }

    /// An index into `weights`, each as likely as its weight.
    pub fn weighted(&mut self, weights: &[usize]) -> usize {
        let mut rest = self.below(weights.iter().sum());
        let is_chosen = |&weight: &usize| rest.checked_sub(weight).map(|it| rest = it).is_none();
        weights.iter().position(is_chosen).unwrap_or(0)
    }

    /// Weights for one case. Many are zero, because features that are all on crowd each other out.
    pub fn weights<const N: usize>(&mut self) -> [usize; N] {
        [(); N].map(|()| self.pick(&[1, 0, 0, 0, 1, 2, 4, 8]))
    }

    /// A character boundary of `text`.
    pub fn boundary(&mut self, text: &str) -> usize {
        text.floor_char_boundary(self.below(text.len() + 1))
    }

    /// Up to `count` bytes.
    pub fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0.bytes(count.min(self.0.len())).unwrap_or_default()
    }
}
