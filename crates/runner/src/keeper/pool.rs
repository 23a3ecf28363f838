//! Reusing keepers, so that there are only as many as run at once.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use super::Keeper;
use crate::run::folder;
use crate::{RunnerError, locked};

#[derive(Debug, Clone, Default)]
pub(crate) struct Pool(Arc<Mutex<Vec<Keeper>>>);

impl Pool {
    /// An idle keeper with an empty folder.
    pub(crate) fn lease(&self) -> Result<Lease, RunnerError> {
        // An idle keeper has nothing to say, unless it has died.
        let idle = std::iter::from_fn(|| locked(&self.0).pop())
            .find(|keeper| !keeper.has_news() && keeper.folder().is_dir());
        Ok(Lease {
            keeper: Some(idle.map_or_else(Keeper::spawn, Ok)?),
            pool: self.clone(),
        })
    }
}

/// A keeper in use. Dropping it ends its program and empties its folder.
#[derive(Debug)]
pub(crate) struct Lease {
    keeper: Option<Keeper>,
    pool: Pool,
}

impl Deref for Lease {
    type Target = Keeper;

    fn deref(&self) -> &Keeper {
        self.keeper.as_ref().expect("held until dropped")
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Keeper {
        self.keeper.as_mut().expect("held until dropped")
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(mut keeper) = self.keeper.take()
            && keeper.stop().is_ok()
            && folder::empty(keeper.folder()).is_ok()
        {
            locked(&self.pool.0).push(keeper);
        }
    }
}
