//! The matrix as plain text.

use std::fmt::{self, Display, Formatter};

use super::{Matrix, mark};

impl Display for Matrix {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let numbers = || 1..=self.names.len();
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let (cases, seed) = (self.cases, self.seed);
        writeln!(f, "Agreement on {cases} generated cases (seed {seed}), {}\n", self.scope())?;
        write!(f, "   {:width$}", "")?;
        numbers().try_for_each(|number| write!(f, "{number:>7}"))?;
        for (row, name) in self.names.iter().enumerate() {
            write!(f, "\n{:>2} {name:width$}", row + 1)?;
            for column in 0..self.names.len() {
                let cell = if row == column { ".".to_owned() } else { self.agreement(row, column) };
                write!(f, "{cell:>7}")?;
            }
        }
        writeln!(f)?;
        if self.compared.iter().flatten().filter(|&&count| count == 0).count() > self.names.len() {
            writeln!(
                f,
                "\nA pair marked - cannot be compared, as when one gives only a tree and the other none."
            )?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        if self.witnesses.is_empty() {
            return Ok(());
        }

        writeln!(
            f,
            "\nWitnesses: = as nomhtml; A, B other answers; - beyond what it claims to do\n"
        )?;
        numbers().try_for_each(|number| write!(f, "{number:>2}"))?;
        writeln!(f, "  input, with | at each cut")?;
        for witness in &self.witnesses {
            witness.sides.iter().try_for_each(|&side| write!(f, "{:>2}", mark(side)))?;
            writeln!(f, "  {:<36}  {}", witness.case.sketch(), witness.label)?;
        }
        Ok(())
    }
}
