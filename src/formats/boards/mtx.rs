//! Matrix Market: coordinate or array, in every field and symmetry.

use super::input::Input;
use super::model::{Board, Cells, Style, SymbolId, Symbols};
use super::number::{self, Number};
use crate::base::reason::{counted, quoted};
use crate::formats::text::{MOST_TITLE_LINES, trimmed};
use crate::{Cell, ReadError};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Pattern,
    Real,
    Complex,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    General,
    Symmetric,
    SkewSymmetric,
    Hermitian,
}

pub(super) fn banner<'a>(input: &Input<'a>) -> Option<&'a str> {
    const MARK: &str = "MatrixMarket";
    input.filled_lines().take(MOST_TITLE_LINES).find(|line| {
        let word = trimmed(line).strip_prefix('%').map(|rest| rest.trim_start_matches(['%', ' ']));
        word.and_then(|word| word.get(..MARK.len()))
            .is_some_and(|word| word.eq_ignore_ascii_case(MARK))
    })
}

pub(super) fn read(input: &Input<'_>) -> Result<Board, ReadError> {
    let expected = "expected a first line such as `%%MatrixMarket matrix coordinate real general`";
    let banner = banner(input).ok_or_else(|| input.error(0, expected))?;
    let (is_array, field, symmetry) =
        kind(banner).ok_or_else(|| input.error_at(banner, expected))?;
    let after_banner = input.text[input.offset_of(banner)..].lines().map(trimmed);
    let mut lines = after_banner.filter(|line| !line.is_empty() && !line.starts_with('%'));

    let sizes = lines.next().ok_or_else(|| input.nothing_here())?;
    let numbers: Option<Vec<u64>> =
        sizes.split_whitespace().map(|word| word.parse().ok()).collect();
    let numbers =
        numbers.unwrap_or_default().into_iter().map(|n| n.try_into().unwrap_or(usize::MAX));
    let (rows, columns, entries) = match (is_array, &numbers.collect::<Vec<usize>>()[..]) {
        (true, &[rows @ (1..), columns @ (1..)]) => (rows, columns, None),
        (false, &[rows @ (1..), columns @ (1..), entries]) => (rows, columns, Some(entries)),
        (true, _) => {
            return Err(input.error_at(sizes, "expected the size as `rows columns`, from 1"));
        }
        (false, _) => {
            return Err(
                input.error_at(sizes, "expected the size as `rows columns entries`, from 1")
            );
        }
    };
    let offset = input.offset_of(sizes);
    input.check_size(offset, rows, columns)?;
    if symmetry != Symmetry::General && rows != columns {
        return Err(
            input.error(offset, "a matrix with a symmetry is square; expected equal numbers")
        );
    }

    let mut matrix = Matrix {
        input,
        field,
        symmetry,
        size: (rows, columns),
        symbols: Symbols::default(),
        offset,
    };
    let cells = match entries {
        Some(entries) => matrix.read_coordinates(lines, entries)?,
        None => matrix.read_array(lines.flat_map(str::split_whitespace))?,
    };
    Ok(Board::new(Style::Table, (rows, columns), cells, matrix.symbols, offset))
}

/// Whether the matrix is an array, its field and its symmetry.
fn kind(banner: &str) -> Option<(bool, Field, Symmetry)> {
    let banner = banner.to_ascii_lowercase();
    let mut words = banner.split_whitespace().skip_while(|&word| word != "matrix").skip(1);
    let is_array =
        ["coordinate", "array"].iter().position(|&layout| Some(layout) == words.clone().next())?
            == 1;
    let field = match words.nth(1)? {
        "pattern" if !is_array => Field::Pattern,
        "real" | "double" | "integer" | "unsigned-integer" => Field::Real,
        "complex" => Field::Complex,
        _ => return None,
    };
    let symmetry = match words.next()? {
        "general" => Symmetry::General,
        "symmetric" => Symmetry::Symmetric,
        "skew-symmetric" => Symmetry::SkewSymmetric,
        "hermitian" => Symmetry::Hermitian,
        _ => return None,
    };
    Some((is_array, field, symmetry))
}

struct Matrix<'a> {
    input: &'a Input<'a>,
    field: Field,
    symmetry: Symmetry,
    size: (usize, usize),
    symbols: Symbols,
    /// Of the line with the size.
    offset: usize,
}

impl<'a> Matrix<'a> {
    fn read_coordinates(
        &mut self,
        lines: impl Iterator<Item = &'a str>,
        entries: usize,
    ) -> Result<Cells, ReadError> {
        let (input, (rows, columns)) = (self.input, self.size);
        let (mut listed, mut found) = (Vec::new(), 0);
        for line in lines {
            let mut words = line.split_whitespace();
            let mut index = |last: usize, name: &str| {
                let word = words.next().unwrap_or(line);
                let index = word.parse::<usize>().ok().filter(|index| (1..=last).contains(index));
                index.ok_or_else(|| {
                    input.error_at(word, format!("expected a {name} from 1 to {last}"))
                })
            };
            let cell = Cell::new(index(rows, "row")? - 1, index(columns, "column")? - 1);
            let id = self.value(line, &mut words)?;
            if let Some(surplus) = words.next() {
                return Err(input.error_at(
                    surplus,
                    "expected the end of the entry, as the first line gives its field",
                ));
            }
            found += 1;
            listed.push((cell, id));
            listed.extend(self.mirror(cell, id));
        }
        self.check_count(found, entries)?;
        listed.sort_unstable();
        // Programs disagree on whether repeated values add up, but a pattern has none.
        let repeated = listed.windows(2).find(|pair| pair[0].0 == pair[1].0);
        if let Some(&[(cell, _), _]) = repeated.filter(|_| self.field != Field::Pattern) {
            let mirrored =
                if self.symmetry == Symmetry::General { "" } else { ", counting mirror images" };
            return Err(input.error(
                self.offset,
                format!("{cell} is given twice{mirrored}; expected each entry once"),
            ));
        }
        listed.dedup();
        Ok(Cells::Sparse { listed, background: self.zero() })
    }

    /// The values run down the columns. With a symmetry, only the lower triangle is given.
    fn read_array(
        &mut self,
        mut words: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Cells, ReadError> {
        let (rows, columns) = self.size;
        let symmetry = self.symmetry;
        let top = move |column: usize| match symmetry {
            Symmetry::General => 0,
            Symmetry::SkewSymmetric => column + 1,
            _ => column,
        };
        let words_per_value = if self.field == Field::Complex { 2 } else { 1 };
        let found = words.clone().count().div_ceil(words_per_value);
        self.check_count(found, (0..columns).map(|column| rows - top(column)).sum())?;
        let mut cells = vec![self.zero(); rows * columns];
        for column in 0..columns {
            for row in top(column)..rows {
                let (cell, id) = (
                    Cell::new(row, column),
                    self.value(&self.input.text[self.offset..], &mut words)?,
                );
                for (cell, id) in [(cell, id)].into_iter().chain(self.mirror(cell, id)) {
                    cells[cell.row * columns + cell.column] = id;
                }
            }
        }
        Ok(Cells::Dense(cells))
    }

    fn check_count(&self, found: usize, announced: usize) -> Result<(), ReadError> {
        if found == announced {
            return Ok(());
        }
        let message = format!(
            "this size calls for {}, but the file has {found}",
            counted(announced, "value")
        );
        Err(self.input.error(self.offset, message))
    }

    fn zero(&mut self) -> SymbolId {
        self.symbols.intern("0", self.offset, Number::parse)
    }

    /// Takes one value from `words`. If it is missing, the error points at `entry`.
    fn value(
        &mut self,
        entry: &str,
        words: &mut impl Iterator<Item = &'a str>,
    ) -> Result<SymbolId, ReadError> {
        let input = self.input;
        let mut word =
            || words.next().ok_or_else(|| input.error_at(entry, "an entry lacks its value"));
        let no_number = |word: &str| {
            input.error_at(word, format!("found {}; expected a finite number", quoted(word)))
        };
        // Fortran marks the exponent of a double with a D.
        let in_c = |word: &str| word.replace(['d', 'D'], "e");
        match self.field {
            Field::Pattern => Ok(self.symbols.intern("1", self.offset, Number::parse)),
            Field::Real => {
                let word = word()?;
                let id = self
                    .symbols
                    .intern(word, input.offset_of(word), |word| Number::parse(&in_c(word)));
                self.symbols.number(id).map(|_| id).ok_or_else(|| no_number(word))
            }
            Field::Complex => {
                let (real, imaginary) = (word()?, word()?);
                let part = |word: &str| number::real(&in_c(word)).ok_or_else(|| no_number(word));
                let number = Number::Complex(part(real)?, part(imaginary)?);
                Ok(self.symbols.intern(
                    &format!("{real} {imaginary}"),
                    input.offset_of(real),
                    |_| Some(number),
                ))
            }
        }
    }

    /// The entry that the symmetry implies on the other side of the diagonal.
    fn mirror(&mut self, cell: Cell, id: SymbolId) -> Option<(Cell, SymbolId)> {
        let changed = match self.symmetry {
            _ if cell.row == cell.column => return None,
            Symmetry::General => return None,
            Symmetry::SkewSymmetric if self.field != Field::Pattern => {
                self.symbols.number(id).map(Number::negated)
            }
            Symmetry::Hermitian => self.symbols.number(id).map(Number::conjugated),
            _ => None,
        };
        let image = changed.map_or(id, |number| {
            let text = format!("the mirror image of {}", self.symbols.text(id));
            self.symbols.intern(&text, self.symbols.offset(id), |_| Some(number))
        });
        Some((Cell::new(cell.column, cell.row), image))
    }
}
