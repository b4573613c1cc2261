use super::writer::Writer;
use crate::extract::walk::{Step, Walk};
use crate::{Budget, LimitError};
pub(super) fn push<'d>(
    first: Step<'d>,
    walk: &mut Walk<'d, '_>,
    writer: &mut Writer<'_>,
    _: &Budget,
) -> Result<(), LimitError> {
    writer.add(first, walk.look())
}
