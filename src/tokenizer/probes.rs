//! What the differential harness needs to look inside the tokenizer. Any release may change it.

use super::Tokenizer;
pub use crate::scan::InstructionSet;

impl<F> Tokenizer<F> {
    /// How many bytes the grammar has been run over. It grows linearly with the input.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.chunks.machine.work
    }

    /// How many bytes of input are held back because their token is unfinished.
    #[doc(hidden)]
    pub fn buffered(&self) -> usize {
        self.chunks.carried.len()
    }

    /// The instructions that it scans with: at first, the best that this processor has.
    #[doc(hidden)]
    pub fn instruction_set(&self) -> InstructionSet {
        self.chunks.machine.scanner.instructions
    }

    /// Scans with other instructions from now on.
    #[doc(hidden)]
    pub fn use_instruction_set(&mut self, instructions: InstructionSet) {
        self.chunks.machine.scanner.instructions = instructions;
    }

    /// Starts a new document, in which text arrives in pieces past this length, and not past 16 MiB.
    #[doc(hidden)]
    pub fn use_text_pieces(&mut self, bytes: usize) {
        self.chunks.machine.text_piece_bytes = bytes.max(1);
        self.chunks.reset();
    }
}

impl InstructionSet {
    /// `AVX-512`, `AVX2`, `SSE2`, `NEON` or `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Has every later tokenizer in this process scan with this set, as on a lesser processor.
    /// Only the first call counts.
    pub fn use_everywhere(self) {
        crate::scan::CHOSEN.get_or_init(|| self);
    }
}
