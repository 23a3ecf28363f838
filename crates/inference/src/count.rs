//! The ways in which earlier numbers say how many of something follow.

use crate::outline::{Id, Scope};

/// Only so many of the latest numbers are tried as counts.
const MAX_CANDIDATES: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Count {
    Fixed(usize),
    /// `times * of + plus`
    Linear {
        of: Id,
        times: i64,
        plus: i64,
    },
    Sum(Id, Id),
    /// `from - less + plus`, as in the rows of a triangle.
    Difference {
        from: Id,
        less: Id,
        plus: i64,
    },
    Product(Id, Id),
    PowerOfTwo(Id),
}

impl Count {
    pub(crate) fn plain(of: Id) -> Self {
        Self::linear(of, 1, 0)
    }

    pub(crate) fn linear(of: Id, times: i64, plus: i64) -> Self {
        Self::Linear { of, times, plus }
    }

    /// Every count over these numbers. `rows` are those that number rows.
    pub(crate) fn candidates(visible: &[Id], rows: &[Id]) -> Vec<Self> {
        let visible = &visible[visible.len().saturating_sub(MAX_CANDIDATES)..];
        let forms = [
            (1, 0),
            (1, -1),
            (1, 1),
            (2, 0),
            (2, -1),
            (3, 0),
            (1, -2),
            (2, 1),
        ];
        let mut counts = Vec::new();
        for (position, &of) in visible.iter().enumerate() {
            counts.extend(forms.map(|(times, plus)| Self::linear(of, times, plus)));
            if rows.contains(&of) {
                for &from in &visible[..position] {
                    counts.extend([0, 1].map(|plus| Self::Difference {
                        from,
                        less: of,
                        plus,
                    }));
                }
                continue;
            }
            counts.extend([Self::PowerOfTwo(of), Self::Product(of, of)]);
            for &earlier in visible[..position].iter().filter(|id| !rows.contains(id)) {
                counts.extend([Self::Sum(earlier, of), Self::Product(earlier, of)]);
            }
        }
        counts
    }

    pub(crate) fn evaluate(&self, scope: &Scope) -> Option<usize> {
        let value = |id| scope.get(id).map(i128::from);
        let count = match *self {
            Self::Fixed(count) => return Some(count),
            Self::Linear { of, times, plus } => value(of)? * i128::from(times) + i128::from(plus),
            Self::Sum(left, right) => value(left)? + value(right)?,
            Self::Difference { from, less, plus } => value(from)? - value(less)? + i128::from(plus),
            Self::Product(left, right) => value(left)? * value(right)?,
            Self::PowerOfTwo(of) => 2_i128.checked_pow(u32::try_from(value(of)?).ok()?)?,
        };
        u32::try_from(count).ok().map(|count| count as usize)
    }

    /// The numbers that it depends on.
    pub(crate) fn uses(&self) -> Vec<Id> {
        match *self {
            Self::Fixed(_) => Vec::new(),
            Self::Linear { of, .. } | Self::PowerOfTwo(of) => vec![of],
            Self::Sum(left, right) | Self::Product(left, right) => vec![left, right],
            Self::Difference { from, less, .. } => vec![from, less],
        }
    }

    /// How much it takes to believe this count, beside a plain number.
    pub(crate) fn oddness(&self) -> u32 {
        match *self {
            Self::Linear { times, plus, .. } => match (times, plus) {
                (1, 0) => 0,
                (1, -1) => 5,
                (1, 1) | (2, 0) => 18,
                _ => 32,
            },
            Self::Fixed(_) => 16,
            Self::Sum(..) => 14,
            Self::Product(..) | Self::Difference { .. } => 26,
            Self::PowerOfTwo(_) => 32,
        }
    }

    /// Whether it is a number or one less, as nearly all counts are.
    pub(crate) fn is_usual(&self) -> bool {
        matches!(
            self,
            Self::Linear {
                times: 1,
                plus: -1 | 0,
                ..
            }
        )
    }

    /// As an expression of the format language.
    pub(crate) fn write(&self, names: &[String]) -> String {
        let offset = |plus: i64| match plus {
            0 => String::new(),
            _ => format!("{plus:+}"),
        };
        match *self {
            Self::Fixed(count) => count.to_string(),
            Self::Linear { of, times: 1, plus } => format!("{}{}", names[of], offset(plus)),
            Self::Linear { of, times, plus } => format!("{times}*{}{}", names[of], offset(plus)),
            Self::Sum(left, right) => format!("{}+{}", names[left], names[right]),
            Self::Difference { from, less, plus } => {
                format!("{}-{}{}", names[from], names[less], offset(plus))
            }
            Self::Product(left, right) => format!("{}*{}", names[left], names[right]),
            Self::PowerOfTwo(of) => format!("2^{}", names[of]),
        }
    }
}
