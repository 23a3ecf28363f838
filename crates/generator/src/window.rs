//! Ranges of integers that are never empty.

/// The integers from `low` to `high`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) low: i64,
    pub(crate) high: i64,
}

impl Window {
    /// Collapses to `low` where `high` is below it.
    pub(crate) const fn new(low: i64, high: i64) -> Self {
        let high = if high < low { low } else { high };
        Self { low, high }
    }

    pub(crate) const fn only(value: i64) -> Self {
        Self::new(value, value)
    }

    /// `None` where no 64-bit integer lies between the two.
    pub(crate) fn checked(low: i128, high: i128) -> Option<Self> {
        let low = i64::try_from(low.max(i64::MIN.into())).ok()?;
        let high = i64::try_from(high.min(i64::MAX.into())).ok()?;
        (low <= high).then_some(Self { low, high })
    }

    /// The positions in a collection of `length` items.
    pub(crate) fn positions(length: usize) -> Self {
        Self::new(0, length as i64 - 1)
    }

    pub(crate) fn count(self) -> u128 {
        u128::from(self.high.abs_diff(self.low)) + 1
    }

    pub(crate) fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub(crate) fn clamp(self, value: i128) -> i64 {
        value.clamp(self.low.into(), self.high.into()) as i64
    }

    /// The value `offset` above the low end, or the high end.
    pub(crate) fn nth(self, offset: u128) -> i64 {
        self.low
            .saturating_add_unsigned(offset.min(self.count() - 1) as u64)
    }

    /// The value `step` parts out of `steps` of the way from the low end to the high end.
    pub(crate) fn part_way(self, step: usize, steps: usize) -> i64 {
        self.nth((self.count() - 1) * step as u128 / steps.max(1) as u128)
    }

    /// The value nearest to zero.
    pub(crate) fn simplest(self) -> i64 {
        self.clamp(0)
    }

    /// At most `count` consecutive values of this window, as centred on `centre` as they can be.
    pub(crate) fn around(self, centre: i64, count: u128) -> Self {
        let reach = count.clamp(1, self.count()) as i128 - 1;
        let low =
            (i128::from(centre) - reach / 2).clamp(self.low.into(), self.high as i128 - reach);
        Self::new(low as i64, (low + reach) as i64)
    }
}
