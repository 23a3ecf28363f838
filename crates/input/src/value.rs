//! The values of one input.

/// A whole input: the record of a format's outermost block.
pub type Input = Record;

/// The values of a block, one for each field.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Record {
    /// Which form a row takes; 0 where there is only one.
    pub variant: usize,
    pub values: Vec<Value>,
}

/// The value of a field.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Scalar(i64),
    Array(Cells),
    Rows(Vec<Record>),
}

/// The stored values of an array, row by row.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells {
    /// 1 for a list or string.
    pub rows: usize,
    pub columns: usize,
    pub values: Vec<i64>,
}

/// Where a value lies in an input.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path {
    /// The slot and the row taken in each repeat on the way, outermost first.
    pub rows: Vec<(usize, usize)>,
    pub slot: usize,
}

impl Record {
    /// A record of the first variant.
    pub fn new(values: Vec<Value>) -> Self {
        Self { variant: 0, values }
    }

    pub fn get(&self, path: &Path) -> Option<&Value> {
        let mut record = self;
        for &(slot, row) in &path.rows {
            record = record.values.get(slot)?.as_rows()?.get(row)?;
        }
        record.values.get(path.slot)
    }

    pub fn get_mut(&mut self, path: &Path) -> Option<&mut Value> {
        let mut record = self;
        for &(slot, row) in &path.rows {
            let Value::Rows(rows) = record.values.get_mut(slot)? else {
                return None;
            };
            record = rows.get_mut(row)?;
        }
        record.values.get_mut(path.slot)
    }

    /// The two ends, where this is a row of a graph.
    pub fn edge(&self) -> Option<(i64, i64)> {
        match self.values[..] {
            [Value::Scalar(from), Value::Scalar(to), ..] => Some((from, to)),
            _ => None,
        }
    }
}

impl Value {
    pub fn as_scalar(&self) -> Option<i64> {
        match self {
            Self::Scalar(value) => Some(*value),
            _ => None,
        }
    }

    pub fn as_cells(&self) -> Option<&Cells> {
        match self {
            Self::Array(cells) => Some(cells),
            _ => None,
        }
    }

    pub fn as_rows(&self) -> Option<&[Record]> {
        match self {
            Self::Rows(rows) => Some(rows),
            _ => None,
        }
    }

    /// The stored integers of a scalar or an array; rows have none of their own.
    pub fn numbers(&self) -> &[i64] {
        match self {
            Self::Scalar(value) => std::slice::from_ref(value),
            Self::Array(cells) => &cells.values,
            Self::Rows(_) => &[],
        }
    }

    /// Like [`Self::numbers`], to change them.
    pub fn numbers_mut(&mut self) -> &mut [i64] {
        match self {
            Self::Scalar(value) => std::slice::from_mut(value),
            Self::Array(cells) => &mut cells.values,
            Self::Rows(_) => &mut [],
        }
    }
}

impl Cells {
    /// A list or string.
    pub fn list(values: Vec<i64>) -> Self {
        Self {
            rows: 1,
            columns: values.len(),
            values,
        }
    }

    /// The position in `values` for one index, or for a row and a column, each from 1.
    pub fn position(&self, indices: &[i128]) -> Option<usize> {
        let within = |index: i128, length: usize| {
            let index = usize::try_from(index).ok()?.checked_sub(1)?;
            (index < length).then_some(index)
        };
        let position = match *indices {
            [index] => within(index, self.values.len())?,
            [row, column] => (within(row, self.rows)?.checked_mul(self.columns)?)
                .checked_add(within(column, self.columns)?)?,
            _ => return None,
        };
        (position < self.values.len()).then_some(position)
    }

    /// The positions above, left of, right of and below a position.
    pub fn neighbours(&self, position: usize) -> impl Iterator<Item = usize> + use<> {
        let (columns, column) = (self.columns, position % self.columns.max(1));
        [
            position.checked_sub(columns),
            (column > 0).then(|| position - 1),
            (column + 1 < columns).then_some(position + 1),
            Some(position + columns).filter(|&below| below < self.values.len()),
        ]
        .into_iter()
        .flatten()
    }
}
