//! Fills `<selectedcontent>`.

use super::Document;
use crate::tokenizer::{LimitError, Limits};

impl Document {
    pub(super) fn fill_selectedcontent(&mut self, _limits: &Limits) -> Result<(), LimitError> {
        Ok(())
    }
}
