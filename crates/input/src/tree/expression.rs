//! Expressions over the values of an input.

/// A field of the current block or of one around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    /// The number of repeats around the field's block.
    pub depth: usize,
    pub slot: usize,
}

/// An integer expression. Truth is 1 and falsehood 0; decimals are already scaled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expr {
    Constant(i128),
    /// A scalar field, or within a fold over an array, that array's current element.
    Variable(Variable),
    /// The number, from 1, of the current row of the block at this depth.
    RowNumber(usize),
    /// How many cells an array has, or rows a repeat.
    Length(Variable),
    /// An element of an array, by one index or by row and column, each from 1.
    Element(Variable, Vec<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Combines `term` over the elements of an array, or the rows of one variant of a repeat.
    Fold {
        fold: Fold,
        over: Variable,
        variant: usize,
        term: Box<Expr>,
    },
    /// Whether steps up, down, left and right join two cells of a grid without touching a wall.
    Reachable(Variable, Box<[Spot; 2]>),
}

/// An operation on two integers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    And,
    Or,
}

/// A way to combine many integers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    All,
    Any,
}

/// A cell of a grid.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Spot {
    /// Row and column, from 1.
    At(Expr, Expr),
    /// The first cell that holds this stored value.
    Marker(i64),
}

impl Expr {
    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        if let (&Self::Constant(left), &Self::Constant(right)) = (&left, &right)
            && let Ok(value) = operator.apply(left, right)
        {
            return Self::Constant(value);
        }
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    pub(crate) fn plus(self, amount: i128) -> Self {
        match amount {
            0 => self,
            _ => Self::binary(Operator::Add, self, Self::Constant(amount)),
        }
    }

    /// Calls `visit` on this expression and on every one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Constant(_) | Self::Variable(_) | Self::RowNumber(_) | Self::Length(_) => {}
            Self::Element(_, indices) => indices.iter().for_each(|index| index.walk(visit)),
            Self::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Fold { term, .. } => term.walk(visit),
            Self::Reachable(_, ends) => {
                for end in ends.iter() {
                    if let Spot::At(row, column) = end {
                        row.walk(visit);
                        column.walk(visit);
                    }
                }
            }
        }
    }

    /// Every field that it names, those within folds too.
    pub fn variables(&self) -> Vec<Variable> {
        let mut found = Vec::new();
        self.walk(&mut |part| match part {
            Self::Variable(variable)
            | Self::Length(variable)
            | Self::Element(variable, _)
            | Self::Reachable(variable, _)
            | Self::Fold { over: variable, .. } => found.push(*variable),
            Self::Constant(_) | Self::RowNumber(_) | Self::Binary(..) => {}
        });
        found
    }
}
